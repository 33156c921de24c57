"""Use cases shared by the command line, the pages and the API: load, decide, append."""
