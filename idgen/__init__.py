"""English coreference resolution by instance-based dynamic generalization."""
