"""Finding, loading and building sets."""
