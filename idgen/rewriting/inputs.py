"""What the trust in a rewrite is judged by.

A library stores a weight under each input's name. An input may be added or dropped, since one without a
weight counts for nothing; an input whose meaning changes needs a new name.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Iterator
from functools import cached_property
from itertools import groupby
from math import log, log1p
from typing import NamedTuple

from idgen.english.wordlists import THIRD_PERSON
from idgen.entities.naming import is_specific
from idgen.mentions.phrases import Phrase
from idgen.pairs.speech_columns import has_label, named_party, party
from idgen.rewriting.proposals import DESCRIPTION, PRONOUN, SHORT_NAME, Proposal, Referent
from idgen.rewriting.support import Support

Inputs = dict[str, float]
LINKS = "links"  # the input that holds the odds of `Case.links`
_LONGEST_RUN = 12
_UNKNOWN_SPEAKER = 0.5  # links between one voice's "we"s are sure, and say little about whose it is
# Gold chains are noisy and their mistakes come in runs, so a weight may not take the wrong sign.
RAISING = (
    *(LINKS, "own link", "entity's score", "refers back", "source's likelihood", "anchors", "direct"),
    *("entity's anchor score", "run's anchor score", "run's first anchor score", "a noun takes up the run"),
    *("same gender", "source is a subject", "passed down", "noun is in the source", "was called so"),
    *("same class", "by a rule", "attributed", "entity's share", "closest call"),
    *("encoder's score", "encoder's direct", "its share of the pronoun", "names a party", "uncontested"),
)
LOWERING = (
    *("rival's score", "rival's anchor score", "run's rival", "run's first rival", "mixed pronouns"),
    *("other pronouns' share", "may refer to nothing", "he or she, no sure person", "he or she, a thing"),
    *("other gender", "it, a person", "it, an abstraction", "number differs", "person and thing"),
    *("others bear it", "sentences from anchor", "anchor's sentences from source", "source is a modifier"),
    *(
        "source's name is unrecognised",
        "spoken",
        "text length",
        "rival's share",
        "spoken, and no name",
        "other class",
    ),
    *("encoder's rival", "encoder's anchor rival"),
)


class Case(NamedTuple):
    referent: Referent
    proposal: Proposal
    links: float  # the confidence of every link on the way to the name, multiplied
    inputs: Inputs


def cases(support: Support, kinds: Collection[str]) -> Iterator[Case]:
    """A mention's cases come in order of preference."""
    analysis, referents, phrases = support.analysis, support.referents, support.analysis.table.phrases
    of_text = {
        "constant": 1.0,
        "spoken": sum(phrase.form in ("i", "you", "this or that") for phrase in phrases)
        / (len(phrases) + 30),
        "text length": log(min(max(len(analysis.table.parse), 30), 1000) / 1000),
    }
    bearers = Counter(word for r in referents if r.name for word in {*r.name.words} if len(r.name.words) > 1)
    for referent in (each for first in referents for each in (first, *first.alternatives())):
        entity = _EntityInputs(referent, support, bearers)
        for proposal in referent.proposals():
            if proposal.kind in kinds:
                links, inputs = entity.of(proposal)
                # In talk it is "it" and "they" that go astray, far more than a pronoun for a name.
                inputs["spoken, and no name"] = of_text["spoken"] * (not referent.is_named)
                yield Case(referent, proposal, links, of_text | inputs)


class _EntityInputs:
    def __init__(self, referent: Referent, support: Support, bearers: Counter[str]) -> None:
        self._referent, self._support, self._bearers = referent, support, bearers
        self._analysis, self._phrases = referent.analysis, referent.analysis.table.phrases

    def of(self, proposal: Proposal) -> tuple[float, Inputs]:
        own, origin = self._phrases[proposal.mention], self._phrases[proposal.source]
        if proposal.kind == PRONOUN:
            links = self._passed_down[proposal.mention]
            inputs = self._of_pronoun(proposal) | self._runs[proposal.mention] | _fit(own, origin)
        elif proposal.kind == SHORT_NAME:
            links, inputs = self._referent.path_to_source[proposal.mention], self._of_short_name(own, origin)
        elif proposal.kind == DESCRIPTION:
            links, inputs = self._referent.path_to_anchor[proposal.mention], self._of_description(proposal)
            if not self._referent.name:  # then every noun phrase is an anchor, this one too
                links = self._referent.path_from(proposal.source)[proposal.mention]
                inputs["passed down"] = odds(links)
        else:
            links, inputs = self._referent.path_to_anchor[proposal.mention], self._of_speaker(proposal)
            links *= 1 if self._referent.is_known_voice(proposal.mention) else _UNKNOWN_SPEAKER
        return links, {LINKS: odds(links)} | self._of_any(proposal) | inputs

    def _of_any(self, proposal: Proposal) -> Inputs:
        _, mention, source, anchor = proposal
        group, sentences = self._referent.group, self._analysis.table.sentences
        link, own, origin = self._analysis.link_of.get(mention), self._phrases[mention], self._phrases[source]
        contest, verdict = self._support.contest([mention], "score"), self._support.verdict(mention)
        return self._of_encoder(mention) | {
            "entity's share": odds(verdict.own),
            "rival's share": verdict.rival,
            "uncontested": verdict.own / (verdict.own + verdict.rival + 0.02),
            "closest call": self._closest_calls[mention],
            "second choice": self._referent.is_second,
            "own link": odds(link.confidence) if link else 0,
            "entity's score": odds(contest.own),
            "rival's score": contest.rival,
            "steps": log1p(abs(bisect_left(group, mention) - bisect_left(group, anchor))),
            "refers back": odds(own.refers_back),
            "source's likelihood": odds(origin.likelihood),
            "sentences from anchor": log1p(abs(sentences[mention] - sentences[anchor])),
            "anchor's sentences from source": log1p(min(abs(sentences[anchor] - sentences[source]), 20)),
            "anchors": log(min(len(self._referent.anchors), 20)),
            "source follows": source > mention,
            "source is a name": origin.name is not None,
            "source is a modifier": origin.role in ("modifier", "fragment", "predicate", "appositive"),
            "source's name is unrecognised": origin.name is not None and not origin.name.label,
            "number differs": origin.number != own.number,
        }

    def _of_encoder(self, mention: int) -> Inputs:
        if not self._support.has_encoder:
            return {}
        scores, anchored = (
            self._support.contest([mention], s) for s in ("encoder_score", "encoder_anchor_score")
        )
        direct = sum(
            v.encoder_anchor_score * self._passed_down[v.antecedent] for v in self._support.within(mention)
        )
        return {
            "encoder's score": odds(scores.own),
            "encoder's rival": scores.rival,
            "encoder's direct": direct,
            "encoder's anchor rival": anchored.rival,
        }

    def _of_pronoun(self, proposal: Proposal) -> Inputs:
        mention, source = proposal.mention, proposal.source
        own, origin = self._phrases[mention], self._phrases[source]
        direct = sum(v.anchor_score * self._passed_down[v.antecedent] for v in self._support.within(mention))
        contest = self._support.contest([mention], "anchor_score")
        third_person = sum(self._forms[form] for form in THIRD_PERSON)
        return {
            "direct": odds(direct) if source < mention else 0,
            "entity's anchor score": contest.own,
            "rival's anchor score": contest.rival,
            "mixed pronouns": third_person > self._forms[own.form],
            "other pronouns' share": 1 - self._forms[own.form] / third_person,
            "he or she": own.form in ("he", "she"),
            "he or she, named": own.form in ("he", "she") and self._referent.is_named,
            "its share of the pronoun": self._forms[own.form] / self._support.forms[own.form],
            "in a question": self._support.is_asked(mention),
            "asked in a turn": self._support.is_asked(mention)
            and bool(self._analysis.table[has_label][mention]),
            "they": own.form == "they",
            "possessive": own.case == "possessive",
            "subject": own.role.endswith("subject"),
            "may refer to nothing": own.expletive not in ("no", "other it"),
            "source is a coordination": origin.form == "coordination",
            "source is bare": origin.form in ("bare", "quantified"),
            "source is a subject": origin.role.endswith("subject"),
        }

    def _of_description(self, proposal: Proposal) -> Inputs:
        own, origin = self._phrases[proposal.mention], self._phrases[proposal.source]
        return {
            "passed down": odds(self._passed_down[proposal.mention]),
            "noun is in the source": own.lemma in origin.content,
            "was called so": own.lemma in self._titles,
            "same class": own.semantic_class == origin.semantic_class != "unknown",
            "other class": "unknown" != own.semantic_class != origin.semantic_class != "unknown",
            "holds a name": is_specific(self._analysis.table, proposal.mention),
            "source is unnamed": not self._referent.is_named,
            "person and thing": _is_animate(own) != _is_animate(origin),
            "modified": bool(own.modifiers),
            "goes on after its head": own.last > own.head and own.case == "plain",
            "possessed": own.form == "possessed",
        }

    def _of_short_name(self, own: Phrase, origin: Phrase) -> Inputs:
        assert own.name and origin.name
        return {
            "person": origin.name.is_person,
            "acronym": own.name.words == (origin.name.acronym,),
            "ends the name": own.name.words[-1] == origin.name.words[-1],
            "others bear it": any(self._bearers[word] > 1 for word in own.name.words),
            "same class": own.semantic_class == origin.semantic_class != "unknown",
            "modifier": own.role == "modifier",
        }

    def _of_speaker(self, proposal: Proposal) -> Inputs:
        table, link = self._analysis.table, self._analysis.link_of.get(proposal.mention)
        own, origin = self._phrases[proposal.mention], self._phrases[proposal.source]
        turn, party_of = table.speech.turn_of_token[own.head], table[party][proposal.mention]
        quote = table.speech.turns[turn] if turn >= 0 else None
        return {
            "you": own.form == "you",
            "we": own.form == "we",
            "by a rule": bool(link and link.rule),
            "names a party": party_of >= 0 and party_of in self._parties,
            "quoted": turn >= 0,
            "attributed": quote is not None
            and (quote.is_addressed if own.form == "you" else quote.is_attributed),
            "person": _is_animate(origin),
        }

    @cached_property
    def _passed_down(self) -> dict[int, float]:
        return self._support.passed_down(self._referent)

    @cached_property
    def _closest_calls(self) -> dict[int, float]:
        return self._support.closest_calls(self._referent)

    @cached_property
    def _parties(self) -> set[int]:
        """The speakers and addressees whom the layout calls by its name."""
        return set(self._analysis.table[named_party][self._referent.anchors].tolist())

    @cached_property
    def _forms(self) -> Counter[str]:
        return Counter(self._phrases[mention].form for mention in self._referent.group)

    @cached_property
    def _titles(self) -> set[str]:
        """The nouns that stand with its name, as in "carmaker Veltro" and "Veltro, a carmaker"."""
        named = [self._phrases[mention] for mention in self._referent.anchors]
        return {word for phrase in named if phrase.name for word in (phrase.description, *phrase.content)}

    @cached_property
    def _runs(self) -> dict[int, Inputs]:
        """Pronouns that follow one another stand or fall together, so each is also judged by them all."""
        found, group = dict[int, Inputs](), self._referent.group
        for is_pronoun, members in groupby(group, lambda mention: self._phrases[mention].kind == "pronoun"):
            whole = list(members) if is_pronoun else []
            for start in range(0, len(whole), _LONGEST_RUN):
                run = whole[start : start + _LONGEST_RUN]
                contest, entry = (self._support.contest(some, "anchor_score") for some in (run, whole[:1]))
                after = bisect_left(group, whole[-1]) + 1
                closing = self._support.within(group[after]) if after < len(group) else []
                inputs = {
                    "run's anchor score": odds(contest.own),
                    "run's rival": contest.rival,
                    "run's first anchor score": entry.own,
                    "run's first rival": entry.rival,
                    "run's length": log(min(len(whole), _LONGEST_RUN)),
                    "a noun takes up the run": sum(v.score for v in closing if v.antecedent >= whole[0]),
                }
                found |= dict.fromkeys(run, inputs)
        return found


def _fit(pronoun: Phrase, source: Phrase) -> Inputs:
    """Whether the pronoun is one that these words would take."""
    is_personal, gender = pronoun.form in ("he", "she"), source.gender.removeprefix("likely ")
    return {
        "he or she, no sure person": is_personal and source.animacy != "person",
        "he or she, a thing": is_personal and source.animacy in ("thing", "group"),
        "same gender": is_personal and source.gender == pronoun.gender,
        "other gender": is_personal and gender in ("male", "female") and gender != pronoun.gender,
        "it, a person": pronoun.form == "it" and _is_animate(source),
        "it, an abstraction": pronoun.form == "it" and source.semantic_class in ("abstract", "event", "time"),
        "they, a group": pronoun.form == "they" and source.animacy == "group",
    }


def _is_animate(phrase: Phrase) -> bool:
    return phrase.animacy.endswith("person")


def odds(chance: float) -> float:
    return log((chance + 0.01) / (1.01 - min(chance, 1)))
