"""What is on each card and how it is styled. Nothing here lays one out, so it loads quickly."""
