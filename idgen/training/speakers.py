"""Fitting the weights of the cues to who speaks."""

import copy
import random
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from idgen.entities.speech.characters import Characters
from idgen.entities.speech.cues import NOBODY, Evidence, gather
from idgen.entities.speech.turns import Turn
from idgen.entities.speech.weighing import Weights, calibrated, likeliest, option_scores, weigh
from idgen.training.quotations import Attributed

# Each weight starts at what the conventions of print suggest, and is drawn back to it. Cues that are
# rare in the corpora, such as those of letters, keep about this value.
EXPECTED = {
    "nobody, without a tag": 0.0,
    "nobody, for an unknown subject": 4.0,
    "tag names": 9.0,
    "tag's pronoun, with a name": 2.0,
    "tag's pronoun, without a name": 2.0,
    "tag's noun, with a name": 4.0,
    "tag's noun, without a name": 6.0,
    "tag's relative, with a name": 3.0,
    "tag's relative, without a name": 3.0,
    "tag's link is sure": 1.5,
    "leads up to it": 2.5,
    "tag is not the narrator": -5.0,
    "tag's gender fits": 1.0,
    "tag's gender clashes": -4.0,
    "tag's kinship fits the title": 1.5,
    "narrator": 0.0,
    "never acts": -0.5,
    "has a gender": 0.5,
    "named": 1.0,
    "only a pronoun": -1.0,
    "only spoken of": -1.0,
    "plural": -1.5,
    "speaks elsewhere": 0.4,
    "gender is addressed": 0.5,
    "other gender is addressed": -1.5,
    "called in it": -4.0,
    "called in the last turn": 2.0,
    "called in the next turn": 1.5,
    "called two turns away": -0.5,
    "spoken of in it, by name": -3.0,
    "spoken of in it, by pronoun": -1.0,
    "spoken of beside it, by name": -1.5,
    "spoken of beside it, by pronoun": -0.5,
    "spoken to by its tag": -2.0,
    "spoken to by the last tag": 1.5,
    "spoken to by the next tag": 1.0,
    "uses such words": 1.0,
    "addresses people so": 0.7,
    "introduces itself": 4.0,
    "acts after it": 2.5,
    "in its paragraph": 0.3,
    "acts just before it": 2.0,
    "opens its paragraph": 1.0,
    "acts alone in its paragraph": 1.5,
    "has just spoken": 1.5,
    "answers in the line above": 0.0,
    "acts in the line above": 1.5,
    "acts last above": 0.7,
    "opens the paragraph above": 0.3,
    "acts first below": -0.3,
    "writer of a letter": 2.0,
    "acts in the scene": 0.7,
    "is in the scene": 0.3,
    "speaks in the scene": 1.0,
    "called in the scene": 1.0,
    "appears later": 0.3,
    "last speaker, same paragraph": 0.5,
    "last speaker, same paragraph, after an action": 0.0,
    "last speaker, no narration": -3.5,
    "last speaker, short narration": -1.0,
    "last speaker, narration": -0.3,
    "last speaker, long narration": 0.0,
    "last speaker, tag goes on": 2.5,
    "last speaker, tag replies": -2.0,
    "last speaker, it asked": -0.7,
    "last speaker, both call one person": 2.0,
    "last speaker, statements to the press": 4.0,
    "last speaker, narration answers": 1.5,
    "speaker before last, no narration": 2.0,
    "speaker before last, short narration": 1.0,
    "speaker before last, narration": 0.5,
    "speaker before last, long narration": 0.0,
}
_PULL = 6.0
_HIDDEN_SHARE = 0.5
_DESCRIBING = ("definite", "indefinite", "demonstrative", "quantified", "bare")


class Example(NamedTuple):
    evidence: Evidence
    is_right: np.ndarray  # [turn, option]; a turn without a label allows every option
    is_found: np.ndarray  # whether the speaker is among its options
    quotations: np.ndarray  # how many labelled ones each turn holds


def example_of(labelled: Attributed, characters: Characters, sureness: Mapping[int, float]) -> Example:
    """Of several characters who are the speaker, those with a name are right, as is a tag's "the parson"."""
    evidence, identities = gather(characters, sureness, list(EXPECTED)), _identities(labelled, characters)
    is_right, counts = evidence.options >= NOBODY, np.zeros(len(characters.turns), int)
    is_found = np.zeros(len(counts), bool)
    middles = [sum(quotation.span) // 2 for quotation in labelled.quotations]
    for number, turn in enumerate(characters.turns):
        places = (p for q in turn.quotations for p in range(*(bisect_left(middles, edge) for edge in q.span)))
        speakers = Counter(labelled.quotations[place].who for place in places)
        for speaker, counts[number] in speakers.most_common(1):
            right = [option for option in evidence.options[number] if identities.get(option) == speaker]
            named = [
                option for option in right if characters[option].is_named or option == characters.narrator
            ]
            tagged = characters.tagged(turn)
            if (
                turn.tag
                and tagged in right
                and characters.table.phrases[turn.tag.mention].form in _DESCRIBING
            ):
                named.append(tagged)
            if right or turn.tag is None:  # else the chains are at fault, and the turn has nothing to teach
                is_right[number] = np.isin(evidence.options[number], named or right or [NOBODY])
            is_found[number] = bool(right)
    return Example(evidence, is_right, is_found, counts)


def example_without_tags(characters: Characters, sureness: Mapping[int, float]) -> Example:
    """A novel labels itself: hide some of the tags that name a speaker, and ask who it was."""
    table, chance = characters.table, random.Random(0)
    turns, is_quoted, hidden = list(characters.turns), list(characters.is_quoted), {}
    for number, turn in enumerate(turns):
        tag, first = turn.tag, turn.quotations[0].last + 1
        if not tag or tag.verb < first or characters.tagged(turn) < 0 or chance.random() > _HIDDEN_SHARE:
            continue
        if characters.is_i(tag.subject) or table.phrases[tag.mention].name:
            hidden[number], turns[number] = characters.tagged(turn), Turn(turn.quotations, None)
            for token in range(first, len(is_quoted)):
                if is_quoted[token] or table.parse.paragraphs[token] != table.parse.paragraphs[tag.verb]:
                    break
                is_quoted[token] = True
                if table.parse.words[token] in (".", "I."):
                    break
    untagged = copy.copy(characters)
    untagged.turns, untagged.is_quoted = turns, is_quoted
    evidence = gather(untagged, sureness, list(EXPECTED))
    is_right, is_found = evidence.options >= NOBODY, np.zeros(len(turns), bool)
    for number, speaker in hidden.items():
        is_found[number] = speaker in evidence.options[number]
        is_right[number] = evidence.options[number] == (speaker if is_found[number] else NOBODY)
    return Example(evidence, is_right, is_found, np.isin(np.arange(len(turns)), list(hidden)).astype(int))


def _identities(labelled: Attributed, characters: Characters) -> dict[int, str]:
    """Who each character is: by its names if it has any, else by all its mentions."""
    parse = characters.table.parse
    by_span = {person.span: person.who for person in labelled.people}
    by_end = {person.span[1]: person.who for person in labelled.people}
    votes: dict[int, Counter[str]] = defaultdict(Counter)
    for phrase, character in zip(characters.table.phrases, characters.of, strict=True):
        who = by_span.get(parse.characters(phrase.first, phrase.last)) or by_end.get(parse.ends[phrase.focus])
        if who:
            votes[character][who] += 20 if phrase.name else 1 if phrase.kind == "pronoun" else 2
    return {character: own.most_common(1)[0][0] for character, own in votes.items()}


def joined(examples: Sequence[Example]) -> Example:
    """A document's first turns have no cues about earlier ones, so documents can be laid end to end."""
    evidence = Evidence(*map(np.concatenate, zip(*(example.evidence for example in examples), strict=True)))
    return Example(evidence, *(np.concatenate([example[i] for example in examples]) for i in (1, 2, 3)))


def fit(example: Example) -> dict[str, float]:
    evidence, expected = example.evidence, np.array(list(EXPECTED.values()))
    cues = evidence.cues.reshape(-1, len(expected))

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = option_scores(evidence, weights)
        beliefs = weigh(evidence, weights, np.stack([scores, np.where(example.is_right, scores, -np.inf)]))
        options, last, before_last, log_total = (free - labelled for free, labelled in beliefs)
        gradient = (
            options.ravel().astype(np.float32) @ cues
            + last @ evidence.last
            + before_last @ evidence.before_last
        )
        drift = weights - expected
        return log_total + _PULL * drift @ drift / 2, gradient + _PULL * drift

    weights = minimize(loss, expected, jac=True, method="L-BFGS-B", options={"maxiter": 30}).x
    return dict(zip(EXPECTED, weights.round(2).tolist(), strict=True))


def calibrate(cues: dict[str, float], example: Example) -> Weights:
    is_right, chances = judged(example, Weights(cues, (1, 0)))
    is_right, chances = is_right[chances > 0], chances[chances > 0]

    def loss(calibration: np.ndarray) -> float:
        confidence = calibrated(chances, calibration.tolist())
        return -np.log(np.where(is_right, confidence, 1 - confidence)).mean()

    return Weights(cues, minimize(loss, [1, 0], bounds=[(0.1, 2), (-3, 3)]).x.round(2).tolist())


def judged(example: Example, weights: Weights) -> tuple[np.ndarray, np.ndarray]:
    """For each labelled quotation, whether the likeliest character is right, and the confidence in it."""
    slots, confidence = likeliest(example.evidence, weights)
    is_right = example.is_right[np.arange(len(slots)), slots] & example.is_found
    return np.repeat(is_right, example.quotations), np.repeat(confidence, example.quotations)
