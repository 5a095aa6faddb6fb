"""The shipped games, as data: a folder for each."""
