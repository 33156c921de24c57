"""A whole tournament against a moving clock: the `world` of site and players, the `organiser`, the `checks`, `play`."""
