"""Forms. Those for a tournament are actions, each posted to the console under its name."""
