"""A cheap test for text that is plainly not English."""

import re

from idgen.document import Document
from idgen.formats.checks import warn

_WORD = re.compile(r"[^\W\d_]+")
_SAMPLE_CHARACTERS = 20_000
_FEWEST_WORDS = 12
# Words that English shares with its neighbours ("a", "in", "was", "die") are in neither list.
_ENGLISH = """the and that it with this his she they you not but from have has had are were been be by at
which who what their there them him its our your would can could should said when about if or of to is for"""
_FOREIGN = """le la les des du et est une dans que qui pour pas elle il sur avec el los las y una por para
del se su de en der das und ist nicht ein eine sie mit zu von dem auf sich che di è della gli per não uma
os em com het een van zijn niet ze och att det som på är og ikke nie się jest że na je ja oli bir ve bu
yang dan dengan și"""
_ENGLISH_WORDS, _FOREIGN_WORDS = frozenset(_ENGLISH.split()), frozenset(_FOREIGN.split())


def warn_unless_english(document: Document) -> None:
    """Short texts, lists and tables get the benefit of the doubt."""
    words = _WORD.findall(_prose(document).lower())
    letters = "".join(words)
    other_script = len(letters) >= 20 and sum(letter > "\u036f" for letter in letters) > 0.6 * len(letters)
    english = sum(word in _ENGLISH_WORDS for word in words)
    foreign = [word for word in words if word in _FOREIGN_WORDS]
    other_words = len(set(foreign)) >= 3 and len(foreign) > max(4 * english, 0.08 * len(words))
    no_english = len(words) >= 50 and english < 0.02 * len(words) and _is_accented(words)
    if other_script or no_english or (len(words) >= _FEWEST_WORDS and other_words):
        warn(document.id, None, "this does not look like English, so its chains will be unreliable")


def _is_accented(words: list[str]) -> bool:
    return sum(not word.isascii() for word in words) > 0.15 * len(words)


def _prose(document: Document) -> str:
    parts, position = [], 0
    for start, end in document.ignored:
        if start > _SAMPLE_CHARACTERS:
            break
        parts.append(document.text[position:start])
        position = end
    return " ".join([*parts, document.text[position:_SAMPLE_CHARACTERS]])
