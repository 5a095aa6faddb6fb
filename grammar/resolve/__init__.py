"""Clauses to abilities: what binds to what, what pronouns mean, and one form for a meaning."""
