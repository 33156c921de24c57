"""Forms. Those for a tournament are each posted to the console under its name."""
