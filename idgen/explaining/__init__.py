"""The evidence for a link."""
