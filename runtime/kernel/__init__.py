"""What every card game has: zones, tracks, choices, events, a loop of phases, and secrets."""
