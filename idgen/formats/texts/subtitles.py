"""SRT and WebVTT, with cues joined into sentences and a turn for each voice.

Cues are found by their timing lines alone, because webvtt-py drops the words after a blank line unremarked.
"""

import html
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from idgen.document import Document, Message
from idgen.errors import InputError
from idgen.formats.source import Source
from idgen.formats.texts.blocks import Blocks

_TIME = r"(?:\d{1,4}:)?\d\d?:\d\d?(?:[.,]\d{1,3})?"
TIMING = re.compile(rf"\s*({_TIME}) *--> *({_TIME})(?:\s|$)")

_NOT_A_CUE = re.compile(r"(?:NOTE|STYLE|REGION|WEBVTT)(?:\s|$)")
_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?\s+([^<>]+)>")
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>|<\d[\d:.]+>|\{\\[^{}]*\}")
_WORD_TIME = re.compile(r"<\d[\d:.]+>")
_NEW_SPEAKER = re.compile(r"(?:[-–—](?!-)|>>+)\s*")
_LABEL = re.compile(r"[A-Z][\w.'’-]*(?: [A-Z\d][\w.'’-]*){0,3}:(?:\s|$)")
_SOUND = re.compile(r"\[[^\[\]]*\](?!:)|\([^a-z()]*\)(?!:)|[♪♫]+")
_SENTENCE_END = re.compile(r"[.!?][\"'”’)]*$")
_PAUSE_SECONDS = 2


class _Cue(NamedTuple):
    begins: float
    ends: float
    lines: list[str]


def read_subtitles(source: Source) -> Iterator[Document]:
    text = source.text()
    cues = _cues(text, source.name)
    script = _Script(source.name)
    for cue in _without_rolling(cues) if _WORD_TIME.search(text) else cues:
        script.add(cue)
    document = script.blocks.document(source.id, "subtitles", {"cues": script.places})
    has_voices = any(turn.speaker for turn in script.turns)
    yield replace(document, messages=tuple(script.turns)) if has_voices else document


def _cues(text: str, name: str) -> list[_Cue]:
    lines = re.split(r"\r\n?|\n", text)
    is_webvtt = text.lstrip().startswith("WEBVTT")
    cues: list[_Cue] = []
    in_note = False
    for number, (before, line, after) in enumerate(
        zip(["", *lines], lines, [*lines[1:], ""], strict=False), 1
    ):
        is_name = TIMING.match(after) and (line.strip().isdecimal() or (is_webvtt and not before))
        if timing := TIMING.match(line):
            cues.append(_Cue(_seconds(timing[1]), _seconds(timing[2]), []))
            in_note = False
        elif not line.strip():
            in_note = False
        elif is_name or in_note or (is_webvtt and not before.strip() and _NOT_A_CUE.match(line)):
            in_note = True
        elif not cues or re.match(r"\s*[\d:.,]{5,} *-+ ?>", line):
            remedy = "start each cue with its times, as in 00:00:01,000 --> 00:00:03,000"
            raise InputError.at(name, number, "not a subtitle's timing line", remedy)
        else:
            cues[-1].lines.append(line.strip())
    return cues


def _seconds(time: str) -> float:
    parts = reversed(time.replace(",", ".").split(":"))
    return round(sum(float(part) * 60**place for place, part in enumerate(parts)), 3)


def _without_rolling(cues: list[_Cue]) -> Iterator[_Cue]:
    """Automatic captions show each line again while the next is spoken."""
    shown = ""
    for cue in cues:
        words = [_words(line) for line in cue.lines]
        yield cue._replace(lines=cue.lines[1:]) if words[:1] == [shown] else cue
        shown = words[-1] if words else shown


def _words(markup: str) -> str:
    return " ".join(html.unescape(_TAG.sub("", markup)).split())


class _Script:
    def __init__(self, name: str) -> None:
        self.blocks = Blocks(name)
        self.turns: list[Message] = []
        self.places: list[dict[str, float]] = []
        self._last = ""

    def add(self, cue: _Cue) -> None:
        is_late = bool(self.places) and cue.begins - self.places[-1]["to"] > _PAUSE_SECONDS
        speaker = self.turns[-1].speaker if self.turns else None
        starts: list[int] = []
        for line in cue.lines:
            unvoiced, *voiced = _VOICE.split(line)
            for voice, markup in zip([None, *voiced[::2]], [unvoiced, *voiced[1::2]], strict=True):
                speaker = _words(voice) if voice else speaker
                words = _words(markup)
                dash = _NEW_SPEAKER.match(words)
                if words := words[dash.end() if dash else 0 :]:
                    paused = is_late and not starts and _SENTENCE_END.search(self._last[-4:])
                    starts.append(self._say(speaker, words, bool(dash or paused or _LABEL.match(words))))
        if starts:
            self.places.append(
                {"start": starts[0], "end": self.blocks.end, "from": cue.begins, "to": cue.ends}
            )

    def _say(self, speaker: str | None, words: str, opens_block: bool) -> int:
        is_new = not self.turns or speaker != self.turns[-1].speaker
        if is_new and speaker:
            self.blocks.add(f"{speaker}:")
        joint = "\n\n" if opens_block and not (is_new and speaker) else " "
        start, end = self.blocks.add(words, [sound.span() for sound in _SOUND.finditer(words)], joint)
        self.turns.append(Message(None, speaker, start if is_new else self.turns.pop().start, end))
        self._last = words
        return start
