"""What each player needs to stay in, worked out exactly."""
