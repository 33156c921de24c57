"""One file for each thing that an organiser decides. A decision gives events, or raises a refusal."""
