"""What the terminal and the page both say of a verdict."""

from collections.abc import Sequence

from idgen.explaining.records import Influence, Verdict

DESCENT_KEY = (
    "A is the earlier mention and B the later. Each line keeps those training pairs of the line above that "
    "have one more fact, or point, in common with this pair. The estimate is the share of the last line's "
    "pairs that corefer, which the config may smooth with the lines above. Formula 5 rescales it, so that "
    "a share of r becomes a confidence of 0.5."
)
_TERMS = 5


def votes_sentence(verdict: Verdict) -> str:
    learned = verdict.learned
    if verdict.rule or not learned or learned.scorer is None:
        return ""
    if learned.encoder is None:
        return f"The pair scorer gave it {learned.scorer:.0%}."
    return (
        f"The encoder, which reads the whole passage, gave it {learned.encoder:.0%}, "
        f"and the pair scorer {learned.scorer:.0%}."
    )


def summed_up(terms: Sequence[Influence]) -> Sequence[Influence]:
    """The weightiest, and the others as one."""
    rest = terms[_TERMS:]
    return [*terms[:_TERMS], Influence("all others", sum(term.weight for term in rest))] if rest else terms
