"""The structure of a document, found once for every format."""
