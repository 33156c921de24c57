"""What people give us: sign-ups, tables, rules files and positions."""
