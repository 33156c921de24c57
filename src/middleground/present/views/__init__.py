"""What the terminal, the pages and the posts all show alike, such as standings, ledgers, stories and games."""
