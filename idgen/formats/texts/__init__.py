"""People's own files."""
