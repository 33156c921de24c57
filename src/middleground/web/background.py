"""The odds for a player's page."""

from middleground.app.odds import odds_now_or_soon

__all__ = ["odds_now_or_soon"]
