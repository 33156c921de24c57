"""What can still happen: exact survival conditions, and the simulator."""
