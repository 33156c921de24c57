"""Text and pictures in and out."""
