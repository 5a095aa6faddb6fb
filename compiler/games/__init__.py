"""A game as data: reading and checking `game.toml`."""

from cardc.compiler.games.loading import GAME_FILE, find_game, load_game, shipped_games

__all__ = ["GAME_FILE", "find_game", "load_game", "shipped_games"]
