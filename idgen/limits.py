"""The stated limits. Past one, idgen refuses at once with a LimitError or LibraryError."""

MAX_DOCUMENT_CHARACTERS = 10_000_000
MAX_WHOLE_FILE_BYTES = 1_000_000_000  # for what cannot be read a line at a time: a JSON list, a PDF
MAX_MENTION_NESTING = 100
MAX_LIBRARY_BYTES = 4 * 1024**3

# Not a refusal: a longer run of tokens without a sentence end is parsed in pieces of this size.
MAX_SENTENCE_TOKENS = 400
