"""Playing a set: by its tests, at a table, and by bots many times over."""
