"""Clauses to abilities: what binds to what, what pronouns mean, and the one form of each meaning."""
