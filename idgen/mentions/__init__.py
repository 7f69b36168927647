"""Finding and describing the mentions of a text."""
