"""What is shown and offered for text that is being typed, and is not saved yet."""
