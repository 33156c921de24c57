"""What people get: words and tables that every output shares, forum posts and pictures."""
