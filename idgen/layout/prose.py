"""Which characters of a text are prose, and how its words are spelt."""

import re
import unicodedata
from collections.abc import Callable, Iterable

from idgen.document import Document, Span

_PLAIN = str.maketrans("‘’‚“”„«»‐‑\u200b\ufeff\u2060\u200e\u200f\0", '\'\'\'"""""--      ')
_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_SURROGATE = re.compile("[\ud800-\udfff]")
_PRONOUN = r"(?:s?he|hi[ms]|hers?|they|them|theirs?|(?:him|her)self|[xz]e|xem|hir|zir)"
_NOT_PROSE = [
    re.compile(pattern)
    for pattern in (
        r"(?<![\w*])[_*]{1,3}(?=[^\W_])|(?<=[^\s_*])[_*]{1,3}(?![\w*])",  # emphasis
        r"(?<!\S)\S{200,}",  # the tokenizer is quadratic in endless words
        r"\[(?:\d{1,3}(?:[,;–-] ?\d{1,3}){0,20}|\^\w{1,20}|(?:note|nb) \d+|edit|[a-z ]{4,20} needed)\]",
        r"\[(?<=[.,;\]]\[)(?:[a-z]|wh[a-z]{1,3}\?|by whom\?)\]",
        r"[⁰¹²³⁴-⁹†‡](?:(?<=[.,;:!?)\"'].)|(?<=[^\W\d]{3}.))[⁰¹²³⁴-⁹]*",  # a footnote's mark, but not "km²"
        r"\[\d\d?:\d\d(?::\d\d)?(?:[.,]\d+)?\](?=[ \t]+\w)|\(\d\d?:\d\d:\d\d\)(?=[ \t]+\w)",
        rf"(?i)[(\[](?:pronouns: ?)?{_PRONOUN}(?: ?/ ?{_PRONOUN}){{1,3}}[)\]]",
        r":(?<![^\s:]:)[a-z][a-z\d_+-]{1,30}:(?![^\s:.,!?])",  # an emoji by its name
        "[\U0001f000-\U0001faff\u2600-\u266c\u2670-\u27bf\u2b00-\u2bff\u231a\u231b\u23e9-\u23fa\ufe0f\u20e3]"
        "[\u200d\U000e0020-\U000e007f]*",  # emoji
    )
]
_CHUNK = re.compile(r"(?<!\S)[^\s/\\@]*+[/\\@]\S*")
_LITERAL = re.compile(
    rf"""(?:[a-z]{{2,8}}://|www\.)\S+
    | [\w.+'-]+@[\w-]+\.[\w.-]+
    | (?:~|\.\.?|\$\w+)?/[\w.-]+/\S* | ~/\S+ | (?:[a-z]:|\\)\\\S+
    | [\w.-]+(?:[/\\][\w.-]+)+\.[a-z]\w{{0,4}}\b | [\w-]+\.[a-z]{{2,4}}/\S+
    | (?:{_PRONOUN}|s)(?:/{_PRONOUN})+\b""",
    re.VERBOSE | re.IGNORECASE,
)
_WRAP = re.compile(r"[-\xad](?<=[^\W\d_].)[ \t]*(?:\r\n?|\n)[ \t]*(?=([^\W\d_]+)([ -]?)(\w+-)?)")
_WRAPPED = re.compile(r"(?<=\w)[-\xad]\s+(?=\w)")
_LAST_WORD = re.compile(r"[\w-]*$")
_WORD = re.compile(r"\w++(?:-\w+)?")
_ALWAYS_HYPHENATED = re.compile(r"self|well|half|(?:twen|thir|for|fif|six|seven|eigh|nine)ty")


def plain(word: str) -> str:
    """Whole, with straight quotes, composed accents and no ligatures."""
    if "\n" in word or "\r" in word:
        word = _WRAPPED.sub("", word)
    if word.isascii():
        return word
    word = _SURROGATE.sub("?", word).translate(_PLAIN).translate(_LIGATURES)
    return unicodedata.normalize("NFC", word.replace("\xad", "")) or "-"


def prose_of(document: Document) -> str:
    """The text at its own length, without markup, citation marks, emoji and what its reader ignored."""
    text = _SURROGATE.sub("?", blanked(document.text, document.ignored)).translate(_PLAIN)
    for pattern in _NOT_PROSE:
        text = pattern.sub(lambda match: " " * len(match[0]), text)
    return text


def blanked(text: str, spans: Iterable[Span], filler: str = " ") -> str:
    parts, position = [], 0
    for start, end in sorted(spans):
        start, end = max(start, position), max(end, position)
        parts += [text[position:start], filler * (end - start)]
        position = end
    return "".join([*parts, text[position:]])


def find_literals(prose: str) -> list[Span]:
    spans = []
    for chunk in _CHUNK.finditer(prose):
        start = chunk.end() - len(chunk[0].lstrip("([<\"'`"))
        if match := _LITERAL.match(prose, start, chunk.end()):
            spans.append((start, start + len(match[0].rstrip(".,;:!?)]>\"'`"))))
    return spans


def find_wraps(prose: str, is_word: Callable[[str], bool]) -> list[Span]:
    matches = list(_WRAP.finditer(prose))
    written = set(_WORD.findall(prose.lower())) if matches else set()

    def keeps_hyphen(left: str, right: str) -> bool:
        """As the document spells it elsewhere; else if its halves are words and the whole is none."""
        if f"{left}-{right}" in written or left + right in written:
            return f"{left}-{right}" in written
        are_words = min(len(left), len(right)) > 2 and is_word(left) and is_word(right)
        return not is_word(left + right) and (are_words or _ALWAYS_HYPHENATED.fullmatch(left) is not None)

    spans = []
    for match in matches:
        start, (right, after, next_compound) = match.start(), match.groups()
        left = _LAST_WORD.findall(prose[max(start - 40, 0) : start])[0]
        if right in ("and", "or", "to") and after == " " and next_compound:  # "pre- and post-war"
            continue
        is_compound = "-" in left or (right[0].isupper() and not left.isupper())
        is_compound = is_compound or (after == "-" and not is_word((left + right).lower()))
        is_own = prose[start] == "-" and (is_compound or keeps_hyphen(left.lower(), right.lower()))
        spans.append((start + is_own, match.end()))
    return spans
