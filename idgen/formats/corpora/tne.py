"""TNE's records: base noun phrases (`nps`), and chains of their ids (`coref`)."""

from typing import Any

from idgen.document import Chain, Document, Mention
from idgen.formats.fields import expect, objects, optional, required, shown, span


def from_tne(record: dict[str, Any], default_id: str) -> Document:
    text = required(record, "text", str)
    phrases = {required(phrase, "id", str): _mention(phrase, text) for phrase in objects(record, "nps")}
    groups = []
    for cluster in objects(record, "coref"):
        members = [expect(id, str, "a member") for id in required(cluster, "members", list)]
        if unknown := [id for id in members if id not in phrases]:
            raise ValueError(f'the member {shown(unknown[0])} is not among "nps"')
        groups.append(tuple(dict.fromkeys(phrases[id] for id in members)))
    # TNE lists some phrases twice, and leaves the copy in a chain of its own.
    linked = {mention for group in groups if len(group) > 1 for mention in group}
    chains = [Chain(group) for group in dict.fromkeys(groups) if len(group) > 1 or not linked & {*group}]
    id = str(record.get("id") or default_id)
    return Document(id, text, tuple(chains), labelled=True, format="tne")


def _mention(phrase: dict[str, Any], text: str) -> Mention:
    start, end = span([required(phrase, key, int) for key in ("first_char", "last_char")], "a phrase", text)
    if (given := optional(phrase, "text", str)) and given.split() != text[start:end].split():
        raise ValueError(f"{start}-{end} holds {shown(text[start:end])}, not {shown(given)}")
    return Mention(start, end, "")
