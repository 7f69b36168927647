"""The evidence on each turn: for and against each character, and for its speaker being an earlier turn's."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from math import log1p
from typing import NamedTuple

import numpy as np

from idgen.english import lexicon
from idgen.english.speech_words import (
    MARRIED,
)
from idgen.entities.speech.characters import Characters
from idgen.entities.speech.narration_cues import narration_cues
from idgen.entities.speech.stage import GENDER_OF_FORM, NOBODY, Cue, Stage
from idgen.entities.speech.talk_cues import of_before_last, of_last, talk_cues
from idgen.entities.speech.voices import likeness
from idgen.mentions.phrases import Phrase

CANDIDATES = 8
_EMPTY = -2
_HABIT_WORDS, _HABIT_ADDRESSES = 2000, 10


class Evidence(NamedTuple):
    """A row for each turn. The first option is `NOBODY`, and those below it are padding."""

    options: np.ndarray  # [turn, option]
    cues: np.ndarray  # [turn, option, cue]
    last: np.ndarray  # [turn, cue] for having the last turn's speaker
    before_last: np.ndarray


def gather(characters: Characters, sureness: Mapping[int, float], names: Sequence[str]) -> Evidence:
    """`sureness` is the confidence of each mention's link, and `names` orders the cues."""
    stage, column = Stage(characters, sureness), {name: place for place, name in enumerate(names)}
    count = len(characters.turns)
    options = np.full((count, CANDIDATES + 1), _EMPTY)
    cues = np.zeros((count, CANDIDATES + 1, len(names)), np.float32)
    last, before_last = np.zeros((2, count, len(names)), np.float32)
    for number in range(count):
        chosen, own = _cues(stage, number)
        slots = {character: slot for slot, character in enumerate([NOBODY, *chosen])}
        options[number, : len(slots)] = list(slots)
        for name, character, strength in own:
            if character in slots:
                cues[number, slots[character], column[name]] = strength
        last[number, [column[f"last speaker, {name}"] for name in of_last(stage, number)]] = 1
        before_last[
            number, [column[f"speaker before last, {name}"] for name in of_before_last(stage, number)]
        ] = 1
    for name, (words, smoothing) in _habits(stage).items():
        cues[:, :, column[name]] = likeness(words, np.array(stage.tagged), options, smoothing)
    return Evidence(options, cues, last, before_last)


def _cues(stage: Stage, number: int) -> tuple[list[int], list[Cue]]:
    """The turn's candidates, and all that speaks for or against them."""
    scene = stage.scene(number)
    local = [*narration_cues(stage, number), *talk_cues(stage, number)]
    rank: dict[int, float] = defaultdict(float)
    for (_, character), strength in scene.items():
        rank[character] += strength
    for name, character, _ in local:
        rank[character] += 0.0 if name.startswith("spoken of") else 0.7
    tagged = stage.tagged[number]
    people = [c for c in sorted(rank, key=rank.__getitem__, reverse=True) if stage.may_speak(c)]
    chosen = list(dict.fromkeys([tagged] * (tagged != NOBODY) + people))[:CANDIDATES]
    present = [(name, character, log1p(strength)) for (name, character), strength in scene.items()]
    return chosen, [
        *local,
        *present,
        *_tag_cues(stage, number, chosen),
        *_standing_cues(stage, number, chosen),
    ]


def _habits(stage: Stage) -> dict[str, tuple[list[list[str]], float]]:
    """Each turn's words and forms of address, with how many of them make a habit."""
    lower = stage.parse.lower
    words = [[w for q in turn.quotations for w in lower[q.first + 1 : q.last]] for turn in stage.turns]
    return {
        "uses such words": (words, _HABIT_WORDS),
        "addresses people so": (stage.addresses, _HABIT_ADDRESSES),
    }


def _tag_cues(stage: Stage, number: int, chosen: list[int]) -> Iterator[Cue]:
    tag, tagged, characters = stage.turns[number].tag, stage.tagged[number], stage.characters
    if tag is None or tag.subject < 0:
        yield "nobody, without a tag", NOBODY, 1
        return
    if tagged == characters.narrator != NOBODY:
        yield "tag names" if tag.is_plain else "leads up to it", tagged, 1
        return
    if tagged == NOBODY:
        yield "nobody, for an unknown subject" if tag.is_plain else "nobody, without a tag", NOBODY, 1
        word = stage.parse.lower[tag.subject]
        noun = lexicon.noun(word)
        kind, gender = "noun", GENDER_OF_FORM.get(word) or (noun and noun.gender) or ""
    else:
        phrase = stage.phrases[tag.mention]
        word, gender = phrase.lemma, phrase.gender if phrase.gender in ("male", "female") else ""
        kind = _kind_of_subject(stage, phrase)
        if not tag.is_plain:
            yield "leads up to it", tagged, 1
        elif kind == "name" or stage.sureness.get(tag.mention) == 1:
            yield "tag names", tagged, 1
        else:
            is_named = characters[tagged].is_named
            yield f"tag's {kind}, {'with' if is_named else 'without'} a name", tagged, 1
            yield "tag's link is sure", tagged, stage.sureness.get(tag.mention, 0.5) * 2 - 1
    for candidate in chosen if tag.is_plain and kind != "name" else ():
        character = characters[candidate]
        if candidate == characters.narrator:
            yield "tag is not the narrator", candidate, 1
        elif gender and character.gender:
            yield (
                "tag's gender fits" if gender == character.gender else "tag's gender clashes",
                candidate,
                1,
            )
            if word in MARRIED and gender == character.gender and character.is_named:
                yield "tag's kinship fits the title", candidate, 1 if character.is_married else -1


def _kind_of_subject(stage: Stage, phrase: Phrase) -> str:
    if (
        phrase.name
        or phrase.form == "i"
        or (phrase.form == "bare" and stage.parse.words[phrase.head].istitle())
    ):
        return "name"
    return "pronoun" if phrase.kind == "pronoun" else "relative" if phrase.form == "possessed" else "noun"


def _standing_cues(stage: Stage, number: int, chosen: list[int]) -> Iterator[Cue]:
    genders = {stage.addressed_genders[other] for other in stage.neighbours(number, 1)} - {""}
    for candidate in chosen:
        character, is_narrator = stage.characters[candidate], candidate == stage.characters.narrator
        yield "narrator", candidate, is_narrator
        yield "named", candidate, character.is_named or is_narrator
        yield "only a pronoun", candidate, character.is_pronoun and not is_narrator
        yield "only spoken of", candidate, not (character.is_narrated or is_narrator)
        yield "never acts", candidate, not (character.acts or is_narrator)
        yield "has a gender", candidate, bool(character.gender) or is_narrator
        yield "plural", candidate, character.is_plural
        tags = stage.tag_counts[candidate] - (candidate == stage.tagged[number])
        yield "speaks elsewhere", candidate, min(log1p(tags), 3)
        if genders and character.gender:
            yield (
                "gender is addressed" if character.gender in genders else "other gender is addressed",
                candidate,
                1,
            )
