"""Labelled corpora, and other tools' files."""
