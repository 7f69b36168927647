"""From scored pairs to chains."""
