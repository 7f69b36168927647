"""Putting an entity's words in a mention's place, or beside it, so that the sentence still reads."""

import re
from bisect import bisect_right
from typing import NamedTuple
from unicodedata import combining, normalize

from idgen.english.inflection import cased_like, contraction_after, finite_verbs, possessive, third_singular
from idgen.english.names import PARTICLES
from idgen.english.wordlists import FUNCTION_WORDS, THIRD_PERSON, TITLES
from idgen.entities.naming import words_of
from idgen.mentions.phrases import Phrase
from idgen.mentions.table import MentionTable
from idgen.rewriting.insertion import Insertion

_JOINED_BEFORE = re.compile(r"(?:[/\\_@#]|\w[-.]|\w[-\xad]\s*[\r\n]\s*)\Z")
_JOINED_AFTER = re.compile(r"[\w/\\@`]|-\w|\.[a-z]")
_EDITORS_GLOSS = re.compile(r" [(\[](?:the )?[A-Z][^\d()\[\]]{1,40}[)\]](?![(\[])")
_OWNER = re.compile(r"['’]s? ")
_WORD = re.compile(r"\w+")
_NEAR_VERB, _FARTHEST_VERB = 3, 16  # tokens from its subject, for one rewrite to take in both
_OF_ONESELF = re.compile(
    r"(?:ladyship|lordship|majesty|highness|excellency|holiness|eminence|utmost|best to"
    r"|(?:(?:early|late|mid) (?:- )?)?(?:teens|(?:twen|thir|for|fif|six|seven|eigh|nine)ties|\d0s))\b"
)
_LONGEST_GLOSSED = 8
_APPOSITIVE = 5  # tokens after a mention, where its name may stand already


class Edit(NamedTuple):
    first: int  # tokens
    last: int
    text: str


class Place:
    """One mention, and the ways to put another's words there. Each gives None where it would not read."""

    def __init__(
        self, table: MentionTable, mention: int, source: Phrase, words: Insertion, apostrophe: str
    ) -> None:
        self._table, self._parse, self._mention = table, table.parse, mention
        self._phrase, self._source = table.phrases[mention], source
        self._words, self._apostrophe = words, apostrophe
        self._name_words = source.name.words if source.name else ()

    def pronoun_replaced(self) -> Edit | None:
        """As in "They teach" to "Robin teaches"."""
        parse, token = self._parse, self._phrase.head
        if not self._takes_words():
            return None
        tokens = {token: self._inflected(self._words.text)}
        full = contraction_after(parse, token)
        if full and (parse.lower[token + 1] != "'s" or not self._takes_short_verb()):
            tokens[token + 1] = f" {full}"
        if self._becomes_singular() and self._has_misread_verb():
            return None
        for verb in finite_verbs(parse, token) if self._becomes_singular() else ():
            if (form := third_singular(parse, verb)) != parse.lower[verb]:
                if not self._reaches(verb):
                    return None
                tokens[verb] = f" {form}" if verb in tokens else cased_like(form, parse.words[verb])
        if parse.words[token] != "I" or self._opens_sentence(token):
            tokens[token] = cased_like(tokens[token], parse.words[token])
        return self._spliced(tokens)

    def pronoun_glossed(self, brackets: str) -> Edit | None:
        """As in "I (Mona) am"."""
        parse, token = self._parse, self._phrase.head
        full = contraction_after(parse, token)
        if not self._takes_words() or (full and brackets == "[]"):
            return None
        text = f"{self._written(token, token)} {self._inflected(self._words.text).join(brackets)}"
        return Edit(token, token + 1, f"{text} {full}") if full else Edit(token, token, text)

    def is_in_brackets(self) -> bool:
        """Whether these are an editor's words within a quotation."""
        start = self._parse.starts[self._phrase.head]
        before = self._parse.text[max(start - 60, 0) : start]
        return before.rfind("[") > before.rfind("]")

    def fits_description(self) -> bool:
        """One name cannot stand for "both the companies", nor "Briton" for a man."""
        phrase, source = self._phrase, self._source
        is_several = phrase.number == "plural" and source.number == "singular" and not self._words.is_plural
        is_people = source.name and source.name.label == "NORP" and len(source.name.words) == 1
        is_country = source.name and source.name.label == "GPE"
        if is_country and phrase.semantic_class in ("vehicle", "person", "animal", "weapon"):
            return False
        return not is_several and not (is_people and phrase.number != "plural")

    def gains_words(self) -> bool:
        """Whether a noun phrase would say more than it does, and is not just a piece of a longer name."""
        parse, phrase, words = self._parse, self._phrase, words_of(self._table, self._mention)
        following = words.last + 1
        if following < len(parse) and parse.sentences[following] == parse.sentences[words.last]:
            is_adjacent = self._parse.text[parse.ends[words.last] : parse.starts[following]] == " "
            is_proper = parse.tags[following] in ("NNP", "NNPS", "FW") or parse.lower[following] in PARTICLES
            if is_adjacent and is_proper and (phrase.name or parse.lower[following] in self._name_words):
                return False
        if self._is_spelt_out_here():
            return False
        own = set(_plain_words(self._written(min(phrase.first, words.first), words.last)))
        gained = set(_plain_words(self._words.text)) - own - FUNCTION_WORDS
        if phrase.name and _JOINED_BEFORE.search(parse.text[: parse.starts[words.first]][-12:]):
            return False
        return any(not (phrase.name and word.isdigit()) for word in gained)  # a year is no fuller name

    def _is_spelt_out_here(self) -> bool:
        """As when the mention is only "the Society" of "the Society of the Cincinnati"."""
        parse, phrase, reach = self._parse, self._phrase, len(self._words.text)
        start, end = parse.characters(phrase.focus, phrase.focus)
        stop = min(phrase.last + _APPOSITIVE, bisect_right(parse.sentences, parse.sentences[phrase.head]) - 1)
        nearby = parse.text[max(end - reach, 0) : max(start + reach, parse.ends[stop])]
        names = _plain_words(self._words.text), _plain_words(" ".join(self._name_words))
        around = f" {' '.join(_plain_words(nearby))} "
        return any(f" {' '.join(name).removeprefix('the ')} " in around for name in names if name)

    def description_replaced(self) -> Edit | None:
        """Only a bare "the carmaker" is replaced: any other description says something of its own."""
        parse, phrase = self._parse, self._phrase
        last = phrase.last - (phrase.case == "possessive")
        is_bare = last == phrase.head == phrase.first + 1 and phrase.form != "possessed"
        is_bare = is_bare and all(c <= phrase.last for c in parse.children[last] if parse.deps[c] != "punct")
        is_kept = self._source.name or self._source.lemma == phrase.lemma
        if not is_bare or not is_kept or parse.deps[phrase.first] != "det":
            return None
        if phrase.number != self._source.number or not self._is_unmarked(phrase.first, phrase.last):
            return None
        if any(parse.tags[v] == "VBP" for v in finite_verbs(parse, last)) and phrase.number == "singular":
            return None
        lacks_article = self._words.text.lower().startswith(f"{phrase.lemma} of ")  # "County of Maui"
        text = "the " * lacks_article + self._inflected(self._words.text)
        text = cased_like(text, parse.words[phrase.first])
        return Edit(phrase.first, phrase.last, text)

    def glossed(self, brackets: str) -> Edit | None:
        """As in "the Ohio carmaker (Veltro)"."""
        parse, phrase, words = self._parse, self._phrase, words_of(self._table, self._mention)
        is_possessor = parse.tags[words.last + 1 : words.last + 2] == ["POS"]
        last = words.last + is_possessor
        following = parse.text[parse.ends[last] :][:2]
        if last - words.first > _LONGEST_GLOSSED or following.strip().startswith("("):
            return None
        if _JOINED_AFTER.match(following) or contraction_after(parse, last):
            return None
        if not is_possessor and parse.deps[last] in ("compound", "nmod", "amod"):  # "the ESO telescope"
            return None
        if not self._source.name and self._source.lemma == phrase.lemma:  # "his plan (the plan of Tom)"
            return None
        is_named_after = parse.tags[last + 1 : last + 3] in (["IN", "NNP"], ["IN", "NNPS"])
        goes_on = is_named_after or parse.lower[last + 1 : last + 2] == ["of"]
        is_cut = goes_on and parse.heads[last + 1] == phrase.head
        if is_cut or self._words.text.startswith(f"{self._written(words.first, last)} "):
            return None  # "the Bank (Veltro) of Ohio", "Madame (Madame Hale)"
        # A possessor is left out of the rewrite, since it may get one of its own.
        first = max(
            [words.first, *(t + 1 for t in range(words.first, phrase.head) if parse.tags[t] == "PRP$")]
        )
        name = self._possessive(self._words.text) if is_possessor else self._words.text
        return Edit(first, last, f"{self._written(first, last)} {name.join(brackets)}")

    def name_completed(self) -> Edit | None:
        """As in "Dr. Okafor" to "Dr. Marta Okafor". An acronym or a nickname is not completed."""
        parse, phrase, own, full = self._parse, self._phrase, self._phrase.name, self._source.name
        assert own and full
        tokens = [t for t in range(own.first, own.last + 1) if parse.lower[t].rstrip(".") in own.words]
        agrees = phrase.number == self._source.number or own.words[-1] == full.words[-1]
        if not tokens or not set(own.words) < set(full.words) or not agrees:
            return None
        first, last, text = tokens[0], own.last, self._words.text
        if not self._is_unmarked(first, last) or _JOINED_AFTER.match(parse.text, parse.ends[last]):
            return None
        if first > own.first and text.split()[0].lower().rstrip(".") in TITLES:
            first = own.first
        # "The Unimog" is also "the Benz Unimog", though the full name may have stood without an article.
        keeps_article = own.words[-1] == full.words[-1] and not full.is_person and not _OWNER.search(text)
        if first > phrase.first and parse.lower[first - 1] == "the" and not keeps_article:
            first -= 1
        elif first > phrase.first:
            text = text.removeprefix("the ")
        if first and parse.lower[first - 1] in ("a", "an") and text[0] != parse.words[first][0]:
            return None
        if parse.words[last + 1 : last + 2] == ["'"] and parse.tags[last + 1] == "POS":
            last, text = last + 1, self._possessive(text)
        if text.endswith(".") and parse.words[last + 1 : last + 2] == ["."]:
            text = text[:-1]
        return Edit(first, last, cased_like(text, "The") if self._opens_sentence(first) else text)

    def _takes_words(self) -> bool:
        """Not for "the grandfather's grandfather", nor where an editor has written "him [Mr Lee]"."""
        parse, phrase, token = self._parse, self._phrase, self._phrase.head
        owned = parse.heads[token]
        above = (
            parse.heads[parse.heads[owned]] if parse.deps[owned] == "pobj" else owned
        )  # "a man in his 40s"
        is_same_noun = self._source.lemma in (parse.lower[owned], parse.lower[above])
        owns_itself = phrase.case == "possessive" and is_same_noun
        if owns_itself or self._is_in_set_phrase() or _EDITORS_GLOSS.match(parse.text, parse.ends[token]):
            return False
        return self._is_free_pronoun() and not _is_absurd(phrase, self._source, self._words.text)

    def _is_in_set_phrase(self) -> bool:
        """As in "her ladyship", "in his forties", "on their own", "thank you" and ", you know,"."""
        lower, token = self._parse.lower, self._phrase.head
        before, after = lower[max(token - 1, 0) : token], lower[token + 1 : token + 3]
        if self._phrase.case == "possessive":
            following = " ".join(lower[token + 1 : token + 4])
            is_own = after[:1] == ["own"] and before in (["on"], ["of"])
            return is_own or bool(_OF_ONESELF.match(following))
        is_filler = after[:1] in (["know"], ["see"], ["mean"]) and not "".join(after[1:]).isalnum()
        return before == ["thank"] or (is_filler and self._phrase.form in ("i", "you"))

    def _is_free_pronoun(self) -> bool:
        """Not part of a word, a path, "his or her", "them both" or a question tag."""
        parse, token = self._parse, self._phrase.head
        start, end = parse.characters(token, token)
        if _JOINED_BEFORE.search(parse.text[max(start - 12, 0) : start]) or _JOINED_AFTER.match(
            parse.text, end
        ):
            return False
        before, after = parse.lower[max(token - 3, 0) : token], parse.lower[token + 1 : token + 3]
        neighbours = "".join(parse.words[max(token - 2, 0) : token + 3])
        if parse.lower[token] in ("'em", "em", "'s") or (
            parse.words[token] == "IT" and not self._is_shouted(neighbours)
        ):
            return False
        for link, other in ((token - 1, token - 2), (token + 1, token + 2)):
            if (
                0 <= other < len(parse)
                and parse.lower[link] in ("or", "/")
                and parse.tags[other].startswith("PRP")
            ):
                return False
        if after[:1] in (["all"], ["both"], ["who"], ["guys"]) and (
            parse.deps[token] != "nsubj" or self._phrase.form == "it"
        ):
            return False
        verb = token - 1 - (before[-1:] == ["n't"])
        is_tag = verb > 0 and parse.words[verb - 1] == "," and parse.tags[verb].startswith(("VB", "MD"))
        return not (is_tag and after[:1] == ["?"])

    @staticmethod
    def _is_shouted(words: str) -> bool:
        return sum(map(str.isupper, words)) > 4

    def _becomes_singular(self) -> bool:
        source, text = self._source, self._words.text
        looks_plural = text.endswith("s") and not (source.name and source.name.is_person)
        is_one = source.number == "singular" and source.form != "coordination"
        is_band = self._phrase.form == "they" and (looks_plural or " and " in text)
        # One person's "they" has the form "he" or "she".
        is_they = self._written(self._phrase.head, self._phrase.head).lower() == "they"
        return (is_they or self._phrase.form in ("i", "you", "we")) and is_one and not is_band

    def _has_misread_verb(self) -> bool:
        """As in "They teach music and write books", where the parser joins "write" to "music"."""
        parse, token = self._parse, self._phrase.head
        if not any(parse.tags[verb] == "VBP" for verb in finite_verbs(parse, token)):
            return False
        return any(
            parse.deps[t] == "conj"
            and parse.tags[parse.heads[t]].startswith("NN")
            and (parse.tags[t] in ("VB", "VBP") or parse.child(t, "dobj") is not None)
            for t in range(token, bisect_right(parse.sentences, parse.sentences[token]))
        )

    def _reaches(self, verb: int) -> bool:
        """Farther for one person's "they", unless a pronoun that needs its own rewrite lies between."""
        parse, phrase = self._parse, self._phrase
        if abs(verb - phrase.head) <= _NEAR_VERB:
            return True
        is_near = phrase.form in THIRD_PERSON and phrase.head < verb <= phrase.head + _FARTHEST_VERB
        between = parse.tags[phrase.head + 1 : verb]
        return is_near and phrase.number == "singular" and not any(tag.startswith("PRP") for tag in between)

    def _takes_short_verb(self) -> bool:
        return bool(self._source.name and self._source.name.is_person) and self._words.text[-1] not in "sSxz."

    def _inflected(self, text: str) -> str:
        return text if self._phrase.case == "plain" else self._possessive(text)

    def _possessive(self, text: str) -> str:
        return possessive(text, self._words.is_plural, self._apostrophe)

    def _opens_sentence(self, token: int) -> bool:
        parse = self._parse
        return (
            token == 0
            or parse.sentences[token - 1] != parse.sentences[token]
            or parse.words[token - 1] == '"'
        )

    def _written(self, first: int, last: int) -> str:
        return self._parse.text[slice(*self._parse.characters(first, last))]

    def _is_unmarked(self, first: int, last: int) -> bool:
        """Whether no markup lies between the tokens, which replacing them would break."""
        parse = self._parse
        return not any(parse.text[parse.ends[t] : parse.starts[t + 1]].strip() for t in range(first, last))

    def _spliced(self, tokens: dict[int, str]) -> Edit:
        parse, first, last = self._parse, min(tokens), max(tokens)
        text = tokens[first]
        for token in range(first + 1, last + 1):
            text += parse.text[parse.ends[token - 1] : parse.starts[token]]
            text += tokens.get(token, self._written(token, token))
        return Edit(first, last, text)


def _plain_words(text: str) -> list[str]:
    """Without capitals and accents: "Chávez" adds nothing to "Chavez"."""
    return _WORD.findall("".join(c for c in normalize("NFKD", text.casefold()) if not combining(c)))


def _is_absurd(pronoun: Phrase, source: Phrase, words: str) -> bool:
    """Whether no such pronoun is ever used of these words, whatever the links say."""
    if source.name and pronoun.form in ("he", "she"):
        # The recogniser takes many a surname for a firm, so only the name's own shape is believed.
        is_thing = (
            source.noun is not None and source.noun.person_share == 0 and words.lower().startswith("the ")
        )
        return source.semantic_class == "organisation" and (is_thing or (words.isupper() and len(words) < 5))
    if source.name or not source.noun or source.form == "coordination":
        return False
    if pronoun.form in ("he", "she"):
        is_lifeless = source.animacy in ("thing", "group") and source.semantic_class != "vehicle"
        return source.number == "plural" or (is_lifeless and source.noun.person_share == 0)
    return pronoun.form == "it" and source.number == "plural"
