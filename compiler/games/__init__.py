"""A game as data: reading and checking `game.toml`."""
