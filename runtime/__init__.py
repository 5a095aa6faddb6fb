"""Plays a game from built effects, on the standard library alone."""
