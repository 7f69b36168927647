"""Emails, alone or in an mbox: the headers that a reader sees, and then the decoded body."""

import codecs
import io
import re
from collections.abc import Iterator
from email import message_from_bytes, policy
from email.errors import MessageError
from email.message import EmailMessage
from typing import Any

from idgen.document import Document
from idgen.errors import InputError
from idgen.formats.checks import warn
from idgen.formats.source import Source, longest_markup, too_long
from idgen.formats.texts.blocks import Blocks
from idgen.formats.texts.html import add_html
from idgen.system.decoding import decode

MBOX_LINE = re.compile(rb"(?:\xef\xbb\xbf)?From \S+ .*\d:\d\d")

_SHOWN = ("From", "To", "Cc", "Date", "Subject")
_ESCAPED_FROM = re.compile(rb"^>(>*From )")
_QUOTE_MARKS = re.compile(r">*")
_ENCRYPTED = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")
_FORWARDED = "---------- Forwarded message ----------"


def read_mail(source: Source) -> Iterator[Document]:
    data = source.data(longest_markup())
    if data.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):  # an editor saved it
        data = decode(data, source.name).encode()
    document = _document(data, source.id, source.name, source.given_encoding, {})
    if attachments := document.metadata.get("attachments"):
        _announce_unread(source, attachments)
    yield document


def read_mbox(source: Source) -> Iterator[Document | InputError]:
    attachments: list[str] = []
    for number, (line, data) in enumerate(_messages(source), 1):
        try:
            if data is None:
                raise too_long(source.name, line)
            name = f"{source.name}:{line}"
            document = _document(
                data, f"{source.id}:{number}", name, source.given_encoding, {"message": number}
            )
            attachments += document.metadata.get("attachments", ())
            yield document
        except InputError as error:
            yield error
    if attachments:
        _announce_unread(source, attachments)


def _announce_unread(source: Source, attachments: list[str]) -> None:
    cause = f"left {len(attachments)} attachment(s) unread, such as {attachments[0]}"
    warn(source.name, None, f"{cause}; save one as a file to read it")


def _messages(source: Source) -> Iterator[tuple[int, bytes | None]]:
    """Each with its first line; None if it is too long. Python's `mailbox` cannot read pipes or gzip."""
    # Latin-1 leaves the bytes as they are, since each part of a message has its own encoding.
    stream, longest = io.TextIOWrapper(source.binary(), "latin_1", newline=""), longest_markup()
    data, first = bytearray(), 1
    for number, line in enumerate(iter(lambda: stream.readline(longest).encode("latin_1"), b""), 1):
        if MBOX_LINE.match(line[:300]):
            if data.strip():
                yield first, bytes(data) if len(data) <= longest else None
            data, first = bytearray(), number
        elif len(data) <= longest:
            data += _ESCAPED_FROM.sub(rb"\1", line)
    if data.strip():
        yield first, bytes(data) if len(data) <= longest else None


def _document(data: bytes, id: str, name: str, encoding: str | None, place: dict[str, int]) -> Document:
    letter = _Letter(name, encoding)
    try:
        message = message_from_bytes(data.lstrip(), policy=policy.default)
        if not message.keys():
            remedy = "if it is plain text, give it the suffix .txt"
            raise InputError.at(name, None, "it does not start with an email's headers", remedy)
        letter.add_message(message)
        metadata: dict[str, Any] = {
            key.lower().replace("-", "_"): value
            for key in (*_SHOWN, "Message-ID", "In-Reply-To")
            if (value := letter.header(message, key))
        }
    except (MessageError, RecursionError, ValueError, LookupError, AttributeError):
        raise InputError.at(name, None, "the email's structure is damaged", "export it again") from None
    if letter.attachments:
        metadata["attachments"] = letter.attachments
    return letter.blocks.document(id, "mbox" if place else "mail", place | metadata)


class _Letter:
    def __init__(self, name: str, encoding: str | None) -> None:
        self.blocks = Blocks(name)
        self.attachments: list[str] = []
        self._name, self._encoding = name, encoding

    def add_message(self, message: EmailMessage) -> None:
        shown = ((key, self.header(message, key)) for key in _SHOWN)
        self.blocks.add("\n".join(f"{key}: {value}" for key, value in shown if value))
        self._add_part(message)

    def header(self, message: EmailMessage, key: str) -> str:
        """As free text, since the parser of addresses drops what is not one, such as a bare name."""
        raw = ", ".join(value for name, value in message.raw_items() if name.lower() == key.lower())
        if not raw.isascii():
            raw = decode(raw.encode(errors="surrogateescape"), self._name, self._encoding)
        return " ".join(policy.default.header_factory("Comments", " ".join(raw.split())).split())

    def _add_part(self, part: Any) -> None:
        kind, children = part.get_content_type(), part.get_payload() if part.is_multipart() else []
        if kind in _ENCRYPTED:
            remedy = "save a decrypted copy from your mail program"
            raise InputError.at(self._name, None, "the email is encrypted", remedy)
        if kind == "message/rfc822" and children:
            self.blocks.add(_FORWARDED)
            self.add_message(children[0])
        elif kind == "multipart/alternative":
            before = self.blocks.end
            for child in sorted(children, key=lambda child: child.get_content_type() != "text/plain"):
                if self.blocks.end == before:
                    self._add_part(child)
        elif kind.startswith("multipart/") and children:
            for child in children:
                self._add_part(child)
        elif part.is_attachment() or not kind.startswith(("text/plain", "text/html", "multipart/")):
            self.attachments.append(part.get_filename() or kind)
        elif kind == "text/html":
            add_html(self.blocks, self._text_of(part), mark_quotes=True)
        else:
            text = self._text_of(part)
            if str(part.get_param("format")).lower() == "flowed":
                text = _unflowed(text, str(part.get_param("delsp")).lower() == "yes")
            self.blocks.add(text.lstrip("\n").rstrip())

    def _text_of(self, part: Any) -> str:
        text = decode(
            part.get_payload(decode=True), self._name, self._encoding, declared=part.get_content_charset()
        )
        return re.sub(r"\r\n?", "\n", text)


def _unflowed(text: str, deletes_space: bool) -> str:
    """RFC 3676: a line that ends in a space goes on in the next one that is quoted as deeply."""
    parts, open_marks = [], None
    for line in text.split("\n"):
        marks = _QUOTE_MARKS.findall(line)[0]
        words = line[len(marks) :].removeprefix(" ")
        flows = words.endswith(" ") and words != "-- "
        if marks != open_marks or not words:
            parts.append(f"\n{marks} " if marks else "\n")
        parts.append(words[:-1] if flows and deletes_space else words)
        open_marks = marks if flows else None
    return "".join(parts)
