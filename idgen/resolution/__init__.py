"""Building a library, and using it to link, rewrite, explain and learn from corrections."""
