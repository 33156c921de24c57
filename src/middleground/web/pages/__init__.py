"""The views, by who they are for."""
