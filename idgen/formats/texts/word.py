"""Word's .docx, by way of HTML. Tracked changes count as accepted."""

import re
import zipfile
from collections.abc import Iterator

from idgen import limits
from idgen.document import Document
from idgen.errors import InputError
from idgen.formats.checks import warn
from idgen.formats.source import Source, check_size, longest_markup
from idgen.formats.texts.blocks import Blocks
from idgen.formats.texts.html import add_html
from idgen.formats.texts.libraries import library

_STYLES = """
p[style-name='Source Code'] => pre:separator('\\n')
p[style-name='HTML Preformatted'] => pre:separator('\\n')
p[style-name='Code'] => pre:separator('\\n')
p[style-name='List Bullet'] => ul > li:fresh
p[style-name='List Number'] => ol > li:fresh
r[style-name='Verbatim Char'] => code
r[style-name='HTML Code'] => code
"""
_LINK_BACK_FROM_NOTE = re.compile(r'<a href="#(?:foot|end)note-ref-[^"]*">↑</a>')
_IMAGE = "<img"


def read_word(source: Source) -> Iterator[Document]:
    markup = _as_html(source)
    blocks = Blocks(source.name)
    add_html(blocks, _LINK_BACK_FROM_NOTE.sub("", markup))
    if not blocks.end and _IMAGE in markup:
        warn(source.name, None, "it holds pictures but no text; if they are scans, run OCR on them")
    yield blocks.document(source.id, "word", {})


def _as_html(source: Source) -> str:
    file = source.seekable()
    try:
        parts = zipfile.ZipFile(file).infolist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise _damaged(source) from None
    if not any(part.filename.startswith("word/") for part in parts):
        remedy = "unpack an archive, save a spreadsheet as CSV, or save a document as .docx"
        raise InputError.at(source.name, None, "it is a zip archive, but no Word document", remedy)
    check_size(sum(part.file_size for part in parts), limits.MAX_WHOLE_FILE_BYTES, source.name)
    markup_size = sum(part.file_size for part in parts if "/media/" not in part.filename)
    check_size(markup_size, longest_markup(), source.name)
    mammoth = library("mammoth", source.name)
    try:
        return mammoth.convert_to_html(
            file,
            style_map=_STYLES,
            include_embedded_style_map=False,
            external_file_access=False,
            convert_image=mammoth.images.img_element(lambda _: {}),
        ).value
    except MemoryError:
        raise
    except Exception:  # it has no error class of its own
        raise _damaged(source) from None


def _damaged(source: Source) -> InputError:
    remedy = "copy it again, or open it and save it as .docx"
    return InputError.at(source.name, None, "the Word document or zip archive is damaged", remedy)
