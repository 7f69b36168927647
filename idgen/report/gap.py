"""GAP's response file, which its own scorer reads."""

from idgen.document import Document
from idgen.errors import InputError
from idgen.formats.corpora.gap import Question
from idgen.formats.corpora.grid import one_line


def render_gap(document: Document) -> str:
    """One row: the id, and whether each of the two names is in the pronoun's chain."""
    from idgen.metrics.gap import is_chosen

    if not isinstance(question := document.original, Question):
        remedy = "give GAP's table, or choose another format"
        raise InputError.at(document.id, None, "-f gap needs a pronoun and two names to judge", remedy)
    answers = (str(is_chosen(question.pronoun, name, document)).upper() for name in question.names)
    return "\t".join([one_line(document.id), *answers]) + "\n"
