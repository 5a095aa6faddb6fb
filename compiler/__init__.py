"""Reads sets of cards, checks them, and makes Python, wording and sheets of them."""
