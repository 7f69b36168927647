"""What made a link, as a word and as a sentence."""

from idgen.explaining.records import Decider
from idgen.linking.chains import CAST, CORRECTION, ONE_PERSON
from idgen.resolution.model import Model

_DECIDERS: dict[str, Decider] = {CORRECTION: "correction", CAST: "cast", ONE_PERSON: "names"}


def decider_of(rule: str | None, model: Model) -> Decider:
    if rule:
        return _DECIDERS.get(rule, "rule")
    return "network" if model.questioner.scorer else "descent"


def why_linked(rule: str | None, correction: int | None, model: Model) -> str:
    choice = "closest" if model.settings.linking.linker == "closest_first" else "likeliest"
    return {
        "correction": f"Your correction {f'{correction} ' if correction else ''}binds these two.",
        "cast": "Your cast gives both names to one entity.",
        "names": "The whole text's names were first sorted into people, and these two are one person's.",
        "rule": f"A rule made this link: {rule}.",
        "network": f"A network scored the entities in reach, and this was the {choice} one that fitted.",
        "descent": f"It is the {choice} mention for which enough of the library's similar pairs corefer.",
    }[decider_of(rule, model)]
