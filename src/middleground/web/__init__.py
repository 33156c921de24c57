"""The web app: parse, call a service, show."""
