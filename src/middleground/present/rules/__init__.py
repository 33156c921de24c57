"""The rules in words: a tournament's own, the clauses, a worked example, and the site's conditions."""
