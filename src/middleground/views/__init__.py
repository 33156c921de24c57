"""What every output shows, computed once: standings, ledgers, the checklist, the next step."""
