"""What the terminal, the pages and the API share: commands, queries, syncing and accounts."""
