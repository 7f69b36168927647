"""From a document to its layout."""

import re

from idgen.document import Document
from idgen.errors import LimitError
from idgen.layout.blocks import find_blocks
from idgen.layout.lines import find_furniture, lines_of
from idgen.layout.mail import find_mail
from idgen.layout.prose import blanked, find_literals, find_wraps, prose_of
from idgen.layout.records import Block, Exchange, Layout, Vocabulary
from idgen.layout.talk import find_talk
from idgen.limits import MAX_DOCUMENT_CHARACTERS

_BRACKET = re.compile(r"[\[\]]")


def find_layout(document: Document, vocabulary: Vocabulary) -> Layout:
    if len(document.text) > MAX_DOCUMENT_CHARACTERS:
        raise LimitError(
            f"{document.id}: {len(document.text):,} characters is over the limit of "
            f"{MAX_DOCUMENT_CHARACTERS:,}; split it into several documents"
        )
    is_markdown = document.format == "markdown"
    prose = prose_of(document)
    prose = blanked(prose, find_furniture(prose), "\f")
    exchange = _find_exchange(document, prose, vocabulary)
    prose = blanked(prose, exchange.blanks)
    rest = blanked(prose, (block[:2] for block in exchange.blocks), "\u2029")
    blocks, marks = find_blocks(rest, is_markdown)
    prose = blanked(prose, marks)
    if is_markdown:
        prose = _BRACKET.sub(" ", prose)
    blocks = _as_said(sorted(block for block in blocks + exchange.blocks if block.start < block.end))
    parties = sorted(exchange.parties)
    wraps = find_wraps(prose, vocabulary.is_word)
    return Layout(prose, blocks, exchange.turns, parties, find_literals(prose), wraps)


def _find_exchange(document: Document, prose: str, vocabulary: Vocabulary) -> Exchange:
    """Talk or mail. An email may quote a conversation, but a header outranks labels."""
    lines = lines_of(prose)
    mail = Exchange() if document.messages else find_mail(prose, lines, document.sentences or ())
    if document.speakers or any(block.kind == "header" for block in mail.blocks):
        return mail
    talk = find_talk(document, prose, lines, vocabulary)
    return talk if talk.turns else mail


def _as_said(blocks: list[Block]) -> list[Block]:
    """What follows a label is speech, though it be as short and unpunctuated as a heading."""
    return [
        block._replace(kind="paragraph") if block.kind in ("heading", "term") and before == "label" else block
        for before, block in zip(["", *(block.kind for block in blocks)], blocks, strict=False)
    ]
