"""What built effects call: `Query` to ask, `StandingContext` to note rules, `Context` to act.

Each family of verbs is a class in a file of its own. They extend one another in a chain that ends
in `Context`, since mypyc has no multiple inheritance.
"""
