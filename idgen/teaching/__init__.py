"""A user's corrections."""
