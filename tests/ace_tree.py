"""Writes documents as an ACE 2005 release. It counts offsets by itself, so it is a check on the reader."""

from itertools import accumulate, cycle
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

SOURCES = {
    "bc": "broadcast conversation",
    "bn": "broadcast news",
    "cts": "telephone",
    "nw": "newswire",
    "un": "usenet",
    "wl": "weblog",
}
MENTION_TYPES = {"name": "NAM", "nominal": "NOM", "pronoun": "PRO", None: "NOM"}


def write_ace_tree(documents, root, genres=("bn", "nw")):
    """Deals the documents out to `genres` in turn, under `root`, which is returned.

    A mention without a head gets its last word as one, and a chain without a type is a PER.
    """
    for document, genre in zip(documents, cycle(genres)):
        folder = Path(root, "data", "English", genre, "timex2norm")
        folder.mkdir(parents=True, exist_ok=True)
        name = document.id.replace("/", "_")
        sgm, apf = ace_files(document, name, genre)
        (folder / f"{name}.sgm").write_bytes(sgm.encode())
        (folder / f"{name}.apf.xml").write_bytes(apf.encode())
    return Path(root)


def ace_files(document, name, genre):
    """The contents of the .sgm and the .apf.xml."""
    text = document.text.replace("\r", " ")
    turn = ("<TURN>\n", "\n</TURN>") if genre in ("bc", "bn", "cts") else ("", "")
    opening = (
        f'<DOC>\n<DOCID> {escape(name)} </DOCID>\n<DOCTYPE SOURCE="{SOURCES[genre]}"> NEWS STORY </DOCTYPE>\n'
        f"<DATETIME> 2003-04-01 </DATETIME>\n<BODY>\n<TEXT>\n{turn[0]}"
    )
    counted = sum(len(piece.partition(">")[2]) for piece in opening.split("<"))
    offsets = list(accumulate((len(escape(character)) for character in text), initial=counted))

    def charseq(tag, start, end):
        place = f'START="{offsets[start]}" END="{offsets[end] - 1}"'
        return f"      <{tag}><charseq {place}>{escape(text[start:end])}</charseq></{tag}>"

    lines = [
        '<?xml version="1.0"?>',
        '<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">',
        f'<source_file URI={quoteattr(name + ".sgm")} SOURCE="{SOURCES[genre]}" TYPE="text">',
        f"<document DOCID={quoteattr(name)}>",
    ]
    for number, chain in enumerate(document.chains, 1):
        lines.append(f"  <entity ID={quoteattr(f'{name}-E{number}')} TYPE={quoteattr(chain.type or 'PER')}>")
        for index, mention in enumerate(chain.mentions, 1):
            last_word = text[mention.start : mention.end].rpartition(" ")[2]
            id = quoteattr(f"{name}-E{number}-{index}")
            lines += [
                f'    <entity_mention ID={id} TYPE="{MENTION_TYPES[mention.kind]}">',
                charseq("extent", *mention.span),
                charseq("head", *(mention.head or (mention.end - len(last_word), mention.end))),
                "    </entity_mention>",
            ]
        lines.append("  </entity>")
    lines += ["</document>", "</source_file>", ""]
    return f"{opening}{escape(text)}{turn[1]}\n</TEXT>\n</BODY>\n</DOC>\n", "\n".join(lines)
