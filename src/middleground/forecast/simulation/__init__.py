"""Odds and a tournament's likely size, by playing it many times with NumPy."""
