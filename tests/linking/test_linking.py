import numpy as np
import pytest

from idgen.linking.chains import CLASHES
from idgen.linking.linkers import Bindings, Grammar, chain_scores, link
from idgen.pairs import Pairs
from tests.tables import mention, table_of

AGREEMENT_ONLY = Grammar(np.zeros((0, 3), int), np.zeros((0, 3), int), dict.fromkeys(CLASHES, 1.0))


def judged(text, confidences):
    table = table_of(text)
    a, b = np.array([[mention(table, words) for words in pair] for pair in confidences]).T
    return Pairs(table, a, b), np.array(list(confidences.values()))


def links(pairs, confidence, linker, grammar=None):
    linking = link(pairs, confidence, np.zeros(len(pairs)), linker, 0.5, grammar, Bindings())
    return [(pairs.table.text(made.antecedent), pairs.table.text(made.anaphor)) for made in linking.links]


@pytest.mark.parametrize(("linker", "chosen"), [("closest_first", "Julia"), ("best_first", "Maria")])
def test_linkers(linker, chosen):
    confidences = {("Nora", "She"): 0.5, ("Julia", "She"): 0.6, ("Maria", "She"): 0.9}
    assert links(*judged("Maria met Julia and Nora. She smiled.", confidences), linker) == [(chosen, "She")]


def test_two_people_never_merge_through_a_pronoun():
    confidences = {("Mr. Hall", "I"): 0.9, ("I", "Mrs. Hall"): 0.9}
    pairs, confidence = judged("Mr. Hall came, so I left. Mrs. Hall stayed with him.", confidences)
    assert len(links(pairs, confidence, "best_first")) == 2
    assert links(pairs, confidence, "best_first", AGREEMENT_ONLY) == [("Mr. Hall", "I")]


def test_a_chain_gathers_the_scores_of_its_mentions():
    scores = {("Maria", "her"): 1.0, ("Julia", "She"): 0.4, ("her", "She"): 0.25, ("Maria", "She"): 0.25}
    _, summed, overruled, _ = chain_scores(
        *judged("Maria lent her pen to Julia. She left.", scores), None, Bindings()
    )
    assert (summed.tolist(), overruled.any()) == ([1.0, 0.4, 0.5, 0.5], False)
