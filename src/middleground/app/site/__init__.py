"""Use cases that read from Conquer Club."""
