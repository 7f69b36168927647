"""What each chain is, and what to call it."""
