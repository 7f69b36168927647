"""One library's scores on every open labelled set."""
