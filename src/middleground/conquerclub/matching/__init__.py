"""Matching the site's games to ours. Begin with `reconcile.py`, and then `readings.py`."""
