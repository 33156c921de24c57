"""The web app: parse, call a service, show."""

DEFAULT_PORT = 8642
