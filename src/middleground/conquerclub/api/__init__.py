"""Asking the site, and reading its replies."""
