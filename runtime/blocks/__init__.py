"""Rules that a game picks from.

A block is a module with `install(engine, pool, rules)`, which adds tracks, moves, phases, listeners
and endings to the engine. Blocks do not import one another, and only those in use are loaded.
"""
