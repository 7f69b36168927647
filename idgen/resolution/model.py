"""A library and its settings, made ready to resolve documents."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import Protocol

import numpy as np

from idgen.config import Config
from idgen.config.schema import Settings
from idgen.document import Mention
from idgen.encoder.tuned import Tuned
from idgen.engine import CRITERIA, Descent, Instances, Library, confidence_of, load_library
from idgen.errors import ConfigError, LibraryError
from idgen.formats.cast import CastMember
from idgen.linking.entity_scorer import ENTITY_PART, EntityScorer
from idgen.linking.linkers import LINKERS
from idgen.linking.own_pronouns import with_own_pronouns
from idgen.linking.questions import Questioner, Questions, ScoredPairs
from idgen.mentions.cast import Cast
from idgen.mentions.detector import Detector, with_mentions
from idgen.mentions.encoding import Encoding
from idgen.mentions.reading import Reading
from idgen.mentions.table import MentionTable
from idgen.pairs import Pairs, features_named
from idgen.pairs.scorer import PairScorer, features_without
from idgen.parsing.parser import load_spacy
from idgen.resolution.provenance import provenance_of
from idgen.rewriting.trust import Trust

_KEPT_ABOVE_THRESHOLD = 25  # an anaphor's first candidates in the linker's order; it never gets to later ones


class Classifier(Protocol):
    def shares(self, queries: np.ndarray) -> np.ndarray: ...


class Model:
    def __init__(self, library: Library, settings: Settings, cast: Sequence[CastMember] = ()) -> None:
        check_names(settings)
        self.library, self.settings, self.cast = library, settings, Cast(tuple(cast))
        try:
            parts, self.provenance = library.parts, provenance_of(library)
            self.encoding, self.detector = encoding_of(library, settings), Detector.from_parts(parts)
            scorer = (
                PairScorer.from_parts(parts, self.provenance.values) if settings.learned.enabled else None
            )
            entity_scorer = EntityScorer(parts[ENTITY_PART]) if ENTITY_PART in parts else None
            hard = precisions(self.provenance.hard, parts["rules"])
            self.questioner = Questioner(settings, scorer, hard, entity_scorer)
        except KeyError as error:
            raise LibraryError(f"the library needs {error}, which this idgen lacks; upgrade idgen") from error
        if self.questioner.columns() != (library.instances.features, library.instances.values):
            raise LibraryError("the library's points are not those that its settings name; build it again")

    def load_models(self) -> None:
        """Fail early if one is missing, and warn if it is not the one that the library was built on."""
        _ = self.encoding.pretrained
        self.provenance.check_spacy(self.settings.spacy_model, load_spacy(self.settings.spacy_model).meta)

    @cached_property
    def descent(self) -> Descent:
        return make_descent(self.library.instances, self.settings)

    @cached_property
    def trust(self) -> Trust:
        return Trust.from_parts(self.library.parts)

    def mentions(
        self, reading: Reading, given: Sequence[Mention] = (), only_given: bool = False
    ) -> MentionTable:
        detect = partial(self._detected, given=given, only_given=only_given)
        return self._with_own_pronouns(detect(reading), detect)

    def _with_own_pronouns(
        self, table: MentionTable, detect: Callable[[Reading], MentionTable]
    ) -> MentionTable:
        is_wanted = self.settings.linking.constraints
        return with_own_pronouns(table, self.settings.spacy_model, detect) if is_wanted else table

    def _detected(
        self, reading: Reading, given: Sequence[Mention] = (), only_given: bool = False
    ) -> MentionTable:
        reading = self.encoding(reading)
        found = self.detector.detect(reading, self.settings.mentions.threshold)
        if given or only_given:
            found = with_mentions(found, reading.parse, given, only_given)
        return self.cast.table(reading, found, may_add=not only_given)

    def scored_pairs(self, mentions: MentionTable) -> ScoredPairs:
        return self.questioner.score(mentions, keep=None if self.questioner.scorer else self._worth_keeping)

    def questions_of_each(self, readings: Sequence[Reading]) -> list[Questions]:
        """`mentions`, `scored_pairs` and the questions about them, for several short texts at once."""
        readings = list(map(self.encoding, readings))
        found = self.detector.detect_each(readings, self.settings.mentions.threshold)
        tables = [self.cast.table(*each, may_add=True) for each in zip(readings, found, strict=True)]
        tables = [self._with_own_pronouns(table, self._detected) for table in tables]
        keep = None if self.questioner.scorer else self._worth_keeping
        return self.questioner.ask_each(self.questioner.score_each(tables, keep))

    def _worth_keeping(self, pairs: Pairs, codes: np.ndarray) -> np.ndarray:
        linking = self.settings.linking
        confidence = confidence_of(self.descent.shares(codes), float(self.settings.descent.r))
        rows = np.flatnonzero(confidence > linking.threshold)
        rows = rows[LINKERS[linking.linker](pairs.take_plain(rows), confidence[rows], np.zeros(len(rows)))]
        ranks = pairs.take_plain(rows).count_closer(np.ones(len(rows), bool))
        return np.sort(rows[ranks < (_KEPT_ABOVE_THRESHOLD if linking.constraints else 3)])


def encoding_of(library: Library, settings: Settings) -> Encoding:
    provenance, tuned = provenance_of(library), Tuned.from_parts(library.parts)
    return Encoding(settings.encoder, tuned, provenance.encoder_revision, provenance.scorers_see_states)


def precisions(names: Sequence[str], counts: Mapping[str, np.ndarray]) -> dict[str, float]:
    """From (right, applied) counts, smoothed a little."""
    return {
        name: float(right + 4) / float(cases + 5)
        for name in names
        for right, cases in [counts.get(name, (0, 0))]
    }


def make_descent(instances: Instances, settings: Settings) -> Descent:
    options = settings.descent.model_dump(exclude={"r"})
    return Descent(instances, first=0 if settings.learned.enabled else None, **options)


def check_names(settings: Settings) -> None:
    """Refuse an unknown criterion, linker or feature before any work is done."""
    for key, name, table in (
        ("descent.criterion", settings.descent.criterion, CRITERIA),
        ("linking.linker", settings.linking.linker, LINKERS),
    ):
        if name not in table:
            raise ConfigError(f'{key}: unknown name "{name}"; choose from {", ".join(table)}')
    features_named(settings.pairs.features)
    features_without(settings.learned.without)


def open_model(config: Config, path: Path, cast: Sequence[CastMember] = ()) -> Model:
    library = load_library(path)
    return Model(library, config.settings_over(library.settings, str(path)), cast)
