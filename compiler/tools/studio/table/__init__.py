"""A game in the browser: the server keeps it, and the page gets one player's view."""
