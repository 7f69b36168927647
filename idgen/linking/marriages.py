"""Joining a woman's married name to the one that she had before."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cache, partial
from itertools import pairwise

from idgen.english.wordlists import MARRIAGE_WORDS
from idgen.linking.name_forms import MOST_BEARERS, Person, distinct, may_be
from idgen.parsing.parse import Parse


def join_married_names(parse: Parse, by_given: Mapping[str, list[Person]]) -> None:
    """An "Ana Ruiz" gives way to an "Ana Holt", after talk of Ana, Holt and marriage."""
    weddings = cache(partial(_weddings, parse))
    for given, bearing in by_given.items():
        women = [p for p in distinct(bearing[:MOST_BEARERS]) if p.gender == "female"]
        for maid, wife in pairwise(sorted(women, key=lambda w: ("miss" not in w.titles, w.places[0]))):
            is_earlier = "miss" in maid.titles or maid.places[len(maid) // 2] < wife.places[0]
            if not is_earlier or "miss" in wife.titles or maid.meets(wife) or not wife.surnames:
                continue
            is_told = any(given in words and words & wife.surnames for words in weddings().values())
            if is_told and may_be(maid.whole, wife, any_rank=True):
                maid.whole.absorb(wife)
                maid.whole.married_name, maid.whole.married_at = min(wife.surnames), wife.places[0]


def join_brides(parse: Parse, people: Sequence[Person], by_surname: Mapping[str, list[Person]]) -> None:
    """A "Mrs. Ruiz" who turns up after talk of a woman's marrying Mr. Ruiz, and takes her place."""
    wives = [p for p in people if p.titles & {"mrs", "lady"} and "miss" not in p.titles]
    weddings = _weddings(parse) if wives else {}
    guests: dict[int, set[Person]] = defaultdict(set)
    for person in people if weddings else ():
        for sentence, _ in person.breaths:
            if sentence in weddings:
                guests[sentence].add(person)
    for wife in wives if guests else ():
        men = (p for word in wife.surnames for p in by_surname.get(word, ()) if p.whole.gender == "male")
        established = parse.sentences[wife.places[len(wife) // 4]]
        talk = {s for man in distinct(men) for s, _ in man.breaths if s in guests and s <= established}
        counts = Counter(guest for sentence in sorted(talk) for guest in guests[sentence])
        # A heroine is named in all talk, so hers counts for less.
        claims = {w: n / len(w) ** 0.5 for w, n in counts.items() if n > 1 and _may_become(w.whole, wife)}
        if claims:
            bride = max(claims, key=lambda woman: (claims[woman], woman.places[0]))
            is_clear = counts[bride] > 2 and sum(2 * claim > claims[bride] for claim in claims.values()) == 1
            if is_clear and wife.attraction(bride, len(parse)) > 0.1:
                bride.whole.absorb(wife)


def _weddings(parse: Parse) -> dict[int, set[str]]:
    """The words of each sentence that speaks of marriage."""
    words = {parse.sentences[t]: set[str]() for t, w in enumerate(parse.lower) if w in MARRIAGE_WORDS}
    for sentence, word in zip(parse.sentences, parse.lower, strict=True):
        if sentence in words:
            words[sentence].add(word)
    return words


def _may_become(woman: Person, wife: Person) -> bool:
    if woman is wife or woman.gender != "female" or woman.titles & {"mrs", "lady"} or not woman.givens:
        return False
    if (
        wife.givens
        and not any(g.startswith("wife of") for g in wife.givens)
        and wife.givens.isdisjoint(woman.givens)
    ):
        return False
    is_earlier = woman.places[0] < wife.places[0] and woman.surnames.isdisjoint(wife.surnames)
    return is_earlier and may_be(woman, wife, any_rank=True) and not woman.meets(wife)
