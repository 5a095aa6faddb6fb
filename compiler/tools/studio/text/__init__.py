"""Finding and changing parts of a file's text, and leaving the rest as it was typed."""
