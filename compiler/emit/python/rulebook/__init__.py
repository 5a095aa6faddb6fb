"""Python for what a game defines for itself: its nouns and verbs, and its rulebook's blocks."""
