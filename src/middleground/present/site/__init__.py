"""The organiser's work on the site: what to create, whom to invite again, and what a sync found."""
