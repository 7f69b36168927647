"""Entities across documents, found from resolved documents alone: no parse and no library."""
