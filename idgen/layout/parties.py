"""Which of the names in labels, headers and signatures stand for one person."""

import re
from collections import defaultdict
from collections.abc import Iterable

from idgen.layout.words import TITLES

_WORD = re.compile(r"[^\W_]+")
_MOST_NAMESAKES = 50


def words_in(name: str) -> list[str]:
    """Lower-case, the given name first. Of an address, those before the "@"."""
    surname, _, given = name.partition("@")[0].casefold().replace("'", "").partition(",")
    return _WORD.findall(f"{given} {surname}")


def identify(names: Iterable[str]) -> dict[str, str]:
    """For each name, the fullest that it is a form of; itself if it could be of several."""
    fullest: dict[str, str] = {}
    filed: defaultdict[str, list[str]] = defaultdict(list)
    for name in sorted(dict.fromkeys(names), key=lambda name: (-len(_keys(name)), "@" in name)):
        keys = _keys(name)
        namesakes = min((filed[key] for key in keys), key=len, default=[])[:_MOST_NAMESAKES]
        fitting = [other for other in namesakes if _may_be_one(name, other) and keys <= _forms(other)]
        fullest[name] = fitting[0] if len(fitting) == 1 else name
        if not fitting:
            for form in _forms(name):
                filed[form].append(name)
    return fullest


def _keys(name: str) -> set[str]:
    words = [word for word in words_in(name) if word not in TITLES]
    return {word for word in words if len(word) > 1 or word.isdigit()} if "@" in name else set(words)


def _forms(name: str) -> set[str]:
    """Its words, and the ways in which initials and addresses shorten it."""
    words = [word for word in words_in(name) if word not in TITLES]
    if len(words) < 2:
        return set(words)
    first, last = words[0], words[-1]
    return {*words, first + last, first[0] + last, first[0] + last[0], "".join(word[0] for word in words)}


def _may_be_one(first: str, second: str) -> bool:
    if "@" in first and "@" in second:
        return first.partition("@")[2].lower() == second.partition("@")[2].lower()
    titles = [TITLES.intersection(words_in(name)) for name in (first, second)]
    return not all(titles) or titles[0] == titles[1]
