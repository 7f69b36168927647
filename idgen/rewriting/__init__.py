"""Putting names in the place of references."""
