"""Rules that a game picks from: ways to battle, to pay, and to answer."""
