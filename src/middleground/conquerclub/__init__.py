"""The site's client, and matching its games to ours."""
