"""Who may do what: accounts, links and tokens."""
