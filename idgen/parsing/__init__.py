"""spaCy: installing it, running it, and keeping what it finds."""
