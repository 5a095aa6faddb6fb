"""One game at a time: who sits down with what, play in the terminal, and saved games."""
