"""A pronoun that a user has settled is rewritten, however doubtful it looked."""

from idgen.linking.analysis import Analysis
from idgen.linking.chains import CORRECTION

Choice = tuple[int, float]  # the mention whose words replace a pronoun, and the trust in it


def follow_corrections(analysis: Analysis, choices: dict[int, Choice], threshold: float) -> dict[int, Choice]:
    """`choices` is by pronoun. Later pronouns inherit a taught one's trust, less the doubt of their links."""
    phrases, links, taught = analysis.table.phrases, analysis.linking.links, dict[int, Choice]()
    for a, b, _, rule in links:
        for pronoun, other in ((a, b), (b, a)) if rule == CORRECTION else ():
            if pronoun in choices and phrases[other].kind != "pronoun":
                # Taught to be "the doctor", it takes the chain's name only if that is trusted too.
                source, trust = choices[pronoun]
                taught[pronoun] = (source if phrases[other].name or trust >= threshold else other, 1.0)
    for a, b, confidence, rule in sorted(links, key=lambda link: link.anaphor):
        inherited = taught.get(a) or (choices.get(a) if rule == CORRECTION else None)
        if inherited and b in choices and inherited[1] * confidence > taught.get(b, choices[b])[1]:
            taught[b] = (inherited[0], inherited[1] * confidence)
    return choices | taught
