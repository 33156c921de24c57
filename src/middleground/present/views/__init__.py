"""Standings, ledgers, the checklist and the next step, computed once for every output."""
