"""What the terminal and the page both say of a verdict."""

from collections.abc import Sequence

from idgen.explaining.records import Influence, Verdict

DESCENT_KEY = (
    "A is the earlier mention and B the later. Each line keeps those training pairs of the line above that "
    "share one more point with this pair. The last share that corefer, steadied by those above it if the "
    "config says so, is the estimate. Formula 5 makes it a confidence, with the share r at 0.5."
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
