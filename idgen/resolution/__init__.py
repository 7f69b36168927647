"""The pipeline: a document's whole way."""
