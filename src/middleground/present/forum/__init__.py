"""Paste-ready BBCode for the tournament's thread and for private messages."""
