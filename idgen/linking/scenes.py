"""Phrases that mean somebody else in each scene, such as "her brother" and "sir".

Linked by their words alone, they would gather the brothers of a whole novel, with all their pronouns.
"""

import numpy as np

from idgen.english.names import COURTESIES
from idgen.linking.chains import Entities
from idgen.mentions.table import MentionTable

OTHER_SCENE = 'a phrase like "sir" or "her brother" means somebody else in another scene'
_SCENE, _EPISODE = 200, 1500  # tokens
_ONE_EACH = frozenset(("mother", "father", "husband", "wife", "mom", "mum", "dad", "mamma", "mama", "papa"))


def owners(table: MentionTable) -> np.ndarray:
    """For a person who is described as somebody's, the mention of that somebody; else -1."""
    parse, found = table.parse, np.full(len(table), -1, np.int32)
    for mention, phrase in enumerate(table.phrases):
        if phrase.form == "possessed" and phrase.animacy.endswith("person"):
            owner = parse.child(phrase.head, "poss")
            found[mention] = -1 if owner is None else table.at_token[owner]
    return found


def is_passing(table: MentionTable) -> np.ndarray:
    lower, turns = table.parse.lower, table.speech.turn_of_token
    is_courtesy = [
        lower[p.head] in COURTESIES and turns[p.head] >= 0 and not (p.name and p.name.members)
        for p in table.phrases
    ]
    return (table[owners] >= 0) | np.array(is_courtesy, bool)


def is_distant(table: MentionTable, antecedent: int, anaphor: int) -> bool:
    return table.phrases[anaphor].head - table.phrases[antecedent].head > _SCENE


def reaches(table: MentionTable, entities: Entities, antecedent: int, anaphor: int) -> bool:
    """Whether a passing anaphor may have this antecedent, once the owners are resolved."""
    if not is_distant(table, antecedent, anaphor):
        return True
    earlier, later = table.phrases[antecedent], table.phrases[anaphor]
    first, second = table[owners][antecedent], table[owners][anaphor]
    if min(first, second) < 0 or entities.of[first] != entities.of[second]:
        return False
    return later.head - earlier.head < _EPISODE or (later.lemma == earlier.lemma and later.lemma in _ONE_EACH)
