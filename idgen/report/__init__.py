"""Views of resolved documents: for a terminal, a spreadsheet and a browser."""
