"""Who is speaking at each token, and to whom."""

from dataclasses import dataclass

from idgen.english.dashed_speech import find_dashed
from idgen.english.quote_marks import Quoted, find_quoted, outermost
from idgen.english.syntax import SUBJECTS
from idgen.english.wordlists import SPEECH_VERBS
from idgen.parsing.parse import Parse

_ATTRIBUTION_REACH = 8
_EXCHANGE_GAP = 40  # narration longer than this, in tokens, ends an exchange


@dataclass(slots=True)
class Turn:
    """One speaker's quoted words, perhaps in several quotes. Speaker and addressee are head tokens."""

    first: int
    last: int
    speaker: int = -1
    addressee: int = -1
    is_attributed: bool = False  # by a verb of speech, not by a guess
    is_addressed: bool = False


@dataclass(frozen=True)
class Speech:
    quotations: list[Quoted]
    turns: list[Turn]
    turn_of_token: list[int]  # -1 outside quotes


def read_speech(parse: Parse) -> Speech:
    quotations = outermost([*find_quoted(parse), *find_dashed(parse)])
    quotes = [(quoted.first, quoted.last) for quoted in quotations]
    turn_of_token = [-1] * len(parse)
    for first, last in quotes:
        turn_of_token[first : last + 1] = [0] * (last + 1 - first)
    turns: list[Turn] = []
    for first, last in quotes:
        turn = _attributed(parse, first, last, turn_of_token)
        if turns and _continues(parse, turns[-1], turn):
            turn = turn if turn.is_attributed else turns[-1]
            turn.first, turn.last = turns.pop().first, last
        turns.append(turn)
        turn_of_token[first : last + 1] = [len(turns) - 1] * (last + 1 - first)
    _guess_the_rest(parse, turns, turn_of_token)
    return Speech(quotations, turns, turn_of_token)


def _attributed(parse: Parse, first: int, last: int, quoted: list[int]) -> Turn:
    after = range(last + 1, min(last + _ATTRIBUTION_REACH, len(parse)))
    before = range(first - 1, max(first - 3 * _ATTRIBUTION_REACH, -1), -1)
    ends_in_full_stop, introduced = parse.words[last - 1] == ".", first > 0 and parse.words[first - 1] in ",:"
    inside = min(first + 1, last)  # a corpus's token may hold a whole quotation
    introduced = introduced or (first > 0 and parse.sentences[first - 1] == parse.sentences[inside])
    sides = [*([before] if introduced else []), *([] if ends_in_full_stop else [after])]
    governors = {parse.heads[token] for token in range(first + 1, last) if parse.deps[token] == "ccomp"}
    for side in sides:
        for token in side:
            edge = first if token < first else last
            if quoted[token] >= 0 or parse.paragraphs[token] != parse.paragraphs[edge]:
                break
            if parse.words[token] in ".!?" and parse.tags[token] == ".":
                break
            is_verb = parse.tags[token].startswith("VB")
            follows_comma = token > last and parse.words[last - 1] == "," and last - first > 3
            if is_verb and (parse.lower[token] in SPEECH_VERBS or token in governors or follows_comma):
                speaker = _speaker(parse, token, quoted)
                if speaker >= 0 and last - first > 2 - (parse.words[last - 1] in ",.!?"):
                    addressee = _addressee(parse, token, speaker, quoted)
                    return Turn(first, last, speaker, addressee, True, addressee >= 0)
    return Turn(first, last)


def _speaker(parse: Parse, verb: int, quoted: list[int]) -> int:
    def nominal(token: int) -> bool:
        return quoted[token] < 0 and parse.tags[token].startswith(("NN", "PRP"))

    for token in (verb, parse.heads[verb]) if parse.deps[verb] in ("conj", "advcl", "xcomp") else (verb,):
        for child in parse.children[token]:
            if parse.deps[child] in SUBJECTS and nominal(child):
                return child
    inverted = verb > 0 and not parse.words[verb - 1][0].isalnum()  # "...," said Ana
    following = (child for child in parse.children[verb] if child > verb and nominal(child))
    return next(following, -1) if inverted else -1


def _addressee(parse: Parse, verb: int, speaker: int, quoted: list[int]) -> int:
    for child in parse.children[verb]:
        target = parse.child(child, "pobj") if parse.lower[child] in ("to", "at") else child
        if target is None or target == speaker or quoted[target] >= 0:
            continue
        if parse.deps[target] in ("dobj", "dative", "pobj") and parse.tags[target].startswith(("NN", "PRP")):
            return -1 if parse.lower[target].endswith("self") else target
    return -1


def _continues(parse: Parse, turn: Turn, following: Turn) -> bool:
    if turn.is_attributed and following.is_attributed:
        return turn.speaker == following.speaker
    between = following.first - turn.last - 1
    same_paragraph = parse.paragraphs[turn.last] == parse.paragraphs[following.first]
    has_paragraphs = parse.paragraphs[-1] > 0 or len(parse) < 300
    return (
        same_paragraph
        and between > 0
        and (between < 60 if has_paragraphs else turn.is_attributed and between < 10)
    )


def _guess_the_rest(parse: Parse, turns: list[Turn], quoted: list[int]) -> None:
    """An unattributed turn belongs to the subject just before it, else to whoever spoke before last."""
    for number, turn in enumerate(turns):
        previous = (
            turns[number - 1] if number and turn.first - turns[number - 1].last < _EXCHANGE_GAP else None
        )
        if turn.speaker < 0:
            turn.speaker = _subject_before(parse, turn.first, quoted)
        if turn.speaker < 0 and previous:
            turn.speaker = previous.addressee
        if turn.addressee < 0 and previous and parse.lower[previous.speaker] != parse.lower[turn.speaker]:
            turn.addressee = previous.speaker


def _subject_before(parse: Parse, first: int, quoted: list[int]) -> int:
    for token in range(first - 1, max(first - _EXCHANGE_GAP, -1), -1):
        if quoted[token] >= 0 or parse.paragraphs[token] != parse.paragraphs[first]:
            break
        if parse.deps[token] in SUBJECTS and parse.deps[parse.heads[token]] == "ROOT":
            return token
    return -1
