"""XML, read without its DTD and without expanding entities."""

import re
from typing import TYPE_CHECKING

from idgen.errors import InputError

if TYPE_CHECKING:
    from lxml.etree import _Element


def parse_xml(markup: str, path: object) -> "_Element":
    from lxml import etree

    # The text is decoded already, whatever its declaration says. Blank lines may not precede that.
    markup = re.sub(r"\A(\s*)<\?xml[^>]*>", r"\1", markup)
    parser = etree.XMLParser(
        load_dtd=False, no_network=True, resolve_entities=False, remove_comments=True, encoding="utf-8"
    )
    try:
        root = etree.fromstring(markup.encode(), parser)
    except etree.XMLSyntaxError as error:
        cause = f"malformed XML ({' '.join(str(error.msg).split())})"
        raise InputError.at(path, error.lineno or 1, cause, "mend it, or copy the file again") from None
    if re.search(r"<!ENTITY\s", markup):
        line = markup.count("\n", 0, markup.index("<!ENTITY")) + 1
        raise InputError.at(path, line, "it declares XML entities", "write out their text instead")
    return root


def line_of(element: "_Element") -> int | None:
    line = element.sourceline
    return line if isinstance(line, int) else None
