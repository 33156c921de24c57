"""Matching the site's games and players to ours."""
