"""Files as bytes and as text: reading them within limits, and saving them whole."""
