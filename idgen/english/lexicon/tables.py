"""The packaged tables: gzipped lines of tab-separated fields, sorted by their first field."""

import gzip
import unicodedata
import zlib
from functools import cache
from pathlib import Path

from idgen.errors import SetupError

FOLDER = Path(__file__).parent / "data"

# Unicode gives these no decomposition.
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "ß": "ss", "ı": "i", "’": "'"}
)


def fold(word: str) -> str:
    """The word without its accents, as the tables spell it."""
    if word.isascii():
        return word
    letters = unicodedata.normalize("NFKD", word).translate(_PLAIN)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@cache
def contents(table: str) -> str:
    path = FOLDER / f"{table}.tsv.gz"
    try:
        return gzip.decompress(path.read_bytes()).decode("ascii")
    except (OSError, EOFError, zlib.error) as error:
        raise SetupError(f"{path}: this word table is missing or damaged; reinstall idgen") from error


def lookup(table: str, word: str) -> list[str] | None:
    """The word's fields. Bisecting the raw text spares building a dictionary at start-up."""
    text, wanted = contents(table), fold(word)
    low, high = 0, len(text)
    while low < high:
        start = text.rfind("\n", 0, (low + high) // 2) + 1
        end = text.index("\n", start)
        key, *fields = text[start:end].split("\t")
        if key == wanted:
            return fields
        low, high = (end + 1, high) if key < wanted else (low, start)
    return None
