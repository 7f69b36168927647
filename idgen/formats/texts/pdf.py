"""PDFs with a text layer: their lines, as PDFium reads them, and then their paragraphs."""

import ctypes
import re
from collections.abc import Iterator
from contextlib import closing
from statistics import median
from threading import Lock
from typing import Any

from idgen.document import Document
from idgen.errors import InputError
from idgen.formats.checks import warn
from idgen.formats.source import Source, check_length
from idgen.formats.texts.blocks import Blocks
from idgen.formats.texts.inline import SUPERSCRIPT
from idgen.formats.texts.libraries import library
from idgen.formats.texts.typeset import Line, pieces_of

_PDFIUM = Lock()  # it is not thread-safe
_WRAPPING_HYPHEN = "\x02\ufffe"
_LINE = re.compile(f"[^\r\n{_WRAPPING_HYPHEN}]+[{_WRAPPING_HYPHEN}]?")
_PERHAPS_A_MARK = re.compile(r"(?<=[^\W\d]|[.,;:!?)\"'”’]) ?\d{1,3}\b")
_UNMAPPED = re.compile("[\0-\x08\x0e-\x1f\ufffd]")
_PLAIN = str.maketrans(
    dict.fromkeys(_WRAPPING_HYPHEN, "-")
    | dict.fromkeys("\uf0b7\uf0a7", "•")  # Word's bullets
    | {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
)
_BOLD = re.compile(rb"(?i)bold|black|heavy|demi|-medi\b|bx\d")
_TYPEWRITER = re.compile(rb"(?i)mono(?!type)|monl|courier|consol|menlo|tt\d")
_OCR = "add a text layer with an OCR program"


def read_pdf(source: Source) -> Iterator[Document]:
    pages, scanned, title = _pages(source)
    text = "".join(line.text for lines in pages for line in lines)
    if not text:
        raise InputError.at(source.name, None, "the PDF has no text layer, so it is scanned or blank", _OCR)
    if len(_UNMAPPED.findall(text)) > 0.1 * len(text):
        raise InputError.at(source.name, None, "the PDF's fonts do not say which letters they draw", _OCR)
    if scanned:
        cause = f"{len(scanned)} page(s), from page {scanned[0]}, have pictures but no text"
        warn(source.name, None, f"{cause}; if they are scanned, {_OCR}")
    blocks = Blocks(source.name)
    places: list[dict[str, int]] = []
    for page, joint, words, is_code in pieces_of(pages):
        start, end = blocks.add(_UNMAPPED.sub("\ufffd", words), [(0, len(words))] * is_code, joint)
        if places and places[-1]["page"] == page:
            places[-1]["end"] = end
        else:
            places.append({"page": page, "start": start, "end": end})
    yield blocks.document(source.id, "pdf", ({"title": title} if title else {}) | {"pages": places})


def _pages(source: Source) -> tuple[list[list[Line]], list[int], str]:
    """Each page's lines, the numbers of the pages that are only pictures, and the title."""
    pdfium, file = library("pypdfium2", source.name), source.seekable()
    pages, scanned, length = [], [], 0
    try:
        with _PDFIUM, closing(pdfium.PdfDocument(file)) as pdf:
            for number, page in enumerate(pdf, 1):
                with closing(page):
                    pages.append(list(_TextLayer(pdfium.raw, page.get_textpage()).lines(number)))
                    if not pages[-1] and any(page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE])):
                        scanned.append(number)
                length += sum(len(line.text) for line in pages[-1])
                check_length(length, source.name)
            return pages, scanned, _title(pdf)
    except pdfium.PdfiumError as error:
        if re.search("password|security", str(error), re.IGNORECASE):
            cause, remedy = "the PDF is encrypted", "open it with its password, and save a copy without one"
        else:
            cause, remedy = "the PDF is damaged or cut short", "copy or export it again"
        raise InputError.at(source.name, None, cause, remedy) from None


def _title(pdf: Any) -> str:
    try:
        return pdf.get_metadata_value("Title").strip()
    except UnicodeError:
        return ""


class _TextLayer:
    def __init__(self, raw: Any, layer: Any) -> None:
        self._raw, self._layer = raw, layer
        # One by one, since only then do the indices match those of the boxes.
        codes = (raw.FPDFText_GetUnicode(layer.raw, index) for index in range(layer.count_chars()))
        self._text = "".join(chr(code) if code <= 0x10FFFF else "\ufffd" for code in codes)

    def lines(self, page: int) -> Iterator[Line]:
        for match in _LINE.finditer(self._text):
            inked = [index for index in range(*match.span()) if not self._text[index].isspace()]
            if not inked:
                continue
            samples = inked[len(inked) // 10 :: max(len(inked) // 5, 1)]
            size, base = median(map(self._size, samples)), median(map(self._baseline, samples))
            left, right = self._layer.get_charbox(inked[0])[0], self._layer.get_charbox(inked[-1])[2]
            fonts = set(map(self._font, samples))
            styles = all(map(_BOLD.search, fonts)), all(map(_TYPEWRITER.search, fonts))
            yield Line(page, self._words(match, size, base), left, right, base, size, *styles)

    def _words(self, line: re.Match[str], size: float, base: float) -> str:
        """With a footnote's mark raised, lest it become part of the word before it."""

        def marked(digits: re.Match[str]) -> str:
            is_raised = self._baseline(line.start() + digits.end() - 1) > base + 0.2 * size
            return digits[0].lstrip().translate(SUPERSCRIPT) if is_raised else digits[0]

        words = " ".join(_PERHAPS_A_MARK.sub(marked, line[0]).translate(_PLAIN).split())
        return words.encode("utf-16", "surrogatepass").decode("utf-16", "replace")

    def _baseline(self, index: int) -> float:
        x, y = ctypes.c_double(), ctypes.c_double()
        self._raw.FPDFText_GetCharOrigin(self._layer.raw, index, x, y)
        return y.value

    def _size(self, index: int) -> float:
        matrix = self._raw.FS_MATRIX()
        self._raw.FPDFText_GetMatrix(self._layer.raw, index, matrix)
        scale = abs(complex(matrix.c, matrix.d))
        return abs(self._raw.FPDFText_GetFontSize(self._layer.raw, index) * scale) or 1.0

    def _font(self, index: int) -> bytes:
        name = ctypes.create_string_buffer(128)
        self._raw.FPDFText_GetFontInfo(self._layer.raw, index, name, len(name), None)
        return name.value
