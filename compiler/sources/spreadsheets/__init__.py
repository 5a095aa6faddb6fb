"""CSV files and workbooks to cards. `table.py` is the way in; `guessing/` makes up a game."""
