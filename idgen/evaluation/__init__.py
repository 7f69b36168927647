"""Measuring a pipeline: splits, scores, error analysis, and the paper's experiments."""
