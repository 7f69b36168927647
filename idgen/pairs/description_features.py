"""Features that tie a description to a name: what the text calls the name, and which names compete."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable

import numpy as np

from idgen.english import lexicon
from idgen.english.syntax import SUBJECTS, lemma
from idgen.mentions.phrases import Phrase
from idgen.mentions.table import Column, MentionTable
from idgen.pairs import columns as c
from idgen.pairs.candidates import Pairs
from idgen.pairs.feature import bucket, feature, first_that_holds, mention_feature
from idgen.pairs.word_features import number, semantic_class


def _name_key(phrase: Phrase) -> str:
    """What the long and short forms of a name share."""
    name = phrase.name
    return "" if not name else name.words[-1] if name.is_person else name.words[0]


def _nouns_by_name(table: MentionTable) -> dict[str, list[str]]:
    """The nouns that stand in a name, before it, in apposition to it or as its predicate."""
    parse, nouns = table.parse, defaultdict[str, list[str]](list)
    for phrase in table.phrases:
        if not phrase.name:
            continue
        head, governor = phrase.head, parse.heads[phrase.head]
        tokens = [t for t in parse.children[head] if parse.deps[t] == "appos"]
        if parse.deps[head] in SUBJECTS:
            tokens += [t for t in parse.children[governor] if parse.deps[t] in ("attr", "oprd")]
        tokens += [governor] if parse.deps[head] == "appos" else []
        tokens += [phrase.name.first - 1] if phrase.name.first > phrase.first else []
        words = [
            phrase.description,
            phrase.name.title,
            *(lemma(parse, t) for t in tokens if parse.tags[t][:2] == "NN"),
        ]
        words += [] if phrase.name.is_person else [phrase.lemma]
        nouns[_name_key(phrase)] += [word for word in words if word and lexicon.noun(word)]
    return {key: [word for word, _ in Counter(words).most_common(4)] for key, words in nouns.items()}


def _of_its_nouns(width: int, facts: Callable[[str, set[int]], Iterable[object]]) -> Column:
    def column(table: MentionTable) -> np.ndarray:
        if not any(phrase.name for phrase in table.phrases):
            return np.full((len(table), width), -1, np.int32)
        used = {sense for phrase in table.phrases if phrase.noun for sense in phrase.noun.senses}
        known = {
            key: list(dict.fromkeys(fact for word in words for fact in facts(word, used)))
            for key, words in _nouns_by_name(table).items()
        }
        return table.id_sets(lambda phrase: known.get(_name_key(phrase), ()), width)

    return column


def _meanings(word: str, used: set[int]) -> list[int]:
    noun = lexicon.noun(word)
    return sorted((noun.senses | noun.hypernyms) & used) if noun else []


_called = _of_its_nouns(4, lambda word, _: [word])
_called_senses = _of_its_nouns(8, _meanings)
_name = c.keyed(_name_key)


def _is_a_name_s_noun(table: MentionTable) -> np.ndarray:
    return c.is_among(table[c.lemma], table[_called])


@feature(
    "AB called",
    "names",
    (
        "not a name and a noun",
        "by this noun",
        "by a like noun",
        "another name is",
        "by other nouns",
        "by none",
    ),
)
def called(pairs: Pairs) -> np.ndarray:
    (name_a, name_b), nominal = pairs.of(c.is_name), ~pairs.either(c.is_pronoun)
    mixed = (name_a != name_b) & nominal
    ordered = Pairs(pairs.table, np.where(name_a, pairs.a, pairs.b), np.where(name_a, pairs.b, pairs.a))
    return mixed * first_that_holds(
        ordered.shared(_called, c.lemma, mixed) > 0,
        ordered.shared(_called_senses, c.senses, mixed) > 0,
        ordered.of(_is_a_name_s_noun)[1],
        pairs.table[_called][ordered.a, 0] >= 0,
        mixed,
    )


@feature("AB closer names of the type", "salience", ("does not apply", "none", "1", "2", "3-4", "5+"))
def closer_names(pairs: Pairs) -> np.ndarray:
    fits = pairs.of(c.is_name)[0] & (semantic_class(pairs) != 2) & (number(pairs) != 2)
    return (1 + bucket(pairs.count_closer(fits), 0, 1, 2, 4)) * fits


def _prominence(table: MentionTable) -> np.ndarray:
    """Among the names of its class so far."""
    counts: dict[int, Counter[int]] = defaultdict(Counter)
    leaders: dict[int, int] = {}
    codes = np.zeros(len(table), np.uint8)
    for mention, (name, kind) in enumerate(
        zip(table[_name].tolist(), table[c.semantic_class].tolist(), strict=True)
    ):
        if name >= 0:
            uses = counts[kind]
            uses[name] += 1
            if uses[name] > uses[leaders.setdefault(kind, name)]:
                leaders[kind] = name
            codes[mention] = (
                1 if len(uses) == 1 else 2 if leaders[kind] == name else 3 if uses[name] > 1 else 4
            )
    return codes


mention_feature(
    "prominence",
    "salience",
    ("not a name", "the only one", "the most used", "used before", "new"),
    _prominence,
)
