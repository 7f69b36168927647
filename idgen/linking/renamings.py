"""Where a text says that two names are one person's: "Ana Ruiz, known as Nita", "Nita (born Ana Ruiz)"."""

import re

import numpy as np

from idgen.mentions.table import MentionTable

_OTHER_NAME = r"(?:(?:stage|pen|ring|drag|screen|birth|real|maiden|code)\s+name|pseudonym|nickname|alias)"
_CUE = re.compile(
    rf"""\b(?: known\s+(?:\w+ly\s+)?(?:as|by\s+(?:the|his|her|their)\s+(?:\w+\s+)?(?:name|persona))
    | {_OTHER_NAME}(?:\s+(?:is|was|of))? | nicknamed | born(?:\s+as)? | n[ée]e | a\.?k\.?a\.?
    | (?:goes|went|going)\s+by(?:\s+the\s+name(?:\s+of)?)? | chang\w+\s+\w+\s+name\s+to
    ),?\s+(?:["“'‘]\s?)?(?=[A-Z])""",
    re.VERBOSE,
)
_HINTS = ("known", "name", "born", "née", "nee ", "aka", "a.k.a", "alias", "pseudonym", " by ")
_LOOK_BACK = 20  # mentions


def former_name(table: MentionTable) -> np.ndarray:
    """For a name that is given as another of somebody's, the mention of their first; else -1."""
    parse, found = table.parse, np.full(len(table), -1, np.int32)
    cues = list(_CUE.finditer(parse.text)) if any(hint in parse.text for hint in _HINTS) else []
    name_at = {
        parse.starts[phrase.name.first]: mention
        for mention, phrase in enumerate(table.phrases if cues else ())
        if phrase.name and phrase.role != "modifier" and phrase.name.label not in ("DATE", "TIME")
    }
    for cue in cues:
        if (mention := name_at.get(cue.end())) is not None and not _is_a_part(table, mention, cue[0]):
            found[mention] = _bearer(table, mention, cue.start())
    return found


def _is_a_part(table: MentionTable, mention: int, cue: str) -> bool:
    """An actor is "known as Hamlet in" a film."""
    name = table.phrases[mention].name
    following = table.parse.lower[name.last + 1 : name.last + 2] if name else []
    return cue.startswith("known") and following in (["in"], ["on"], ["from"])


def _bearer(table: MentionTable, mention: int, cue: int) -> int:
    """The name that the cue follows, else the sentence's subject, unless that or the other is a thing's."""
    parse, phrases = table.parse, table.phrases
    for earlier in range(mention - 1, max(mention - _LOOK_BACK, -1), -1):
        phrase = phrases[earlier]
        last = phrase.name.last if phrase.name else phrase.head
        if table.sentences[earlier] != table.sentences[mention]:
            break
        between = parse.text[parse.ends[last] : cue]
        if parse.ends[last] > cue or between.count(")") > between.count("(") or phrase.form == "relative":
            continue
        is_next = len(re.sub(r"\(.*?\)|\W|\b(?:also|better|best|now)\b", "", between)) == 0
        if is_next or phrase.role.endswith("subject"):
            is_personal = "person" in (phrase.animacy, phrases[mention].animacy)
            return earlier if phrase.name and is_personal else -1
    return -1
