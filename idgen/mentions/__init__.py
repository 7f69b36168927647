"""Finding and describing mentions."""
