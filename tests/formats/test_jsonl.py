import json
import pickle

import pytest

from idgen import limits
from idgen.document import Chain, Document, Mention, Quote, Rewrite
from idgen.errors import IdgenWarning, InputError, LimitError
from idgen.formats import from_record, to_record

RECORD = {
    "id": "memo.txt",
    "text": "Ana lost her keys.",
    "chains": [
        {
            "name": "Ana",
            "aliases": [],
            "mentions": [
                {"start": 0, "end": 3, "text": "Ana", "head": [0, 3], "kind": "name"},
                {"start": 9, "end": 12, "text": "her", "antecedent": 0, "confidence": 0.97},
            ],
        }
    ],
    "rewrites": [{"start": 9, "end": 12, "text": "Ana's", "source": [0, 3], "confidence": 0.97}],
    "resolved": "Ana lost Ana's keys.",
    "quotes": [],
}


def with_mention(**mention):
    return {"text": "Ana left.", "chains": [{"mentions": [{"start": 0, "end": 3} | mention]}]}


def test_a_resolved_document_has_the_published_shape():
    mentions = (Mention(0, 3, "Ana", (0, 3), "name"), Mention(9, 12, "her", antecedent=0, confidence=0.97))
    rewrites = (Rewrite(9, 12, "Ana's", (0, 3), 0.97),)
    assert to_record(Document("memo.txt", RECORD["text"], (Chain(mentions, "Ana"),), rewrites)) == RECORD
    assert to_record(from_record(RECORD)) == RECORD


def talk(**changes):
    chains = [
        {"mentions": [{"start": 13, "end": 15}], "parts": [2, 1]},
        {"mentions": [{"start": 8, "end": 11}], "aliases": ["Thomas"]},
        {"mentions": [{"start": 0, "end": 3}]},
    ]
    quotes = [{"start": 12, "end": 20, "speaker": 2, "confidence": 0.9}]
    return {"text": 'Ana and Tom "We won"', "chains": chains, "quotes": quotes} | changes


def test_parts_and_speakers_follow_their_chains_when_sorted():
    document = from_record(talk())
    assert [chain.aliases for chain in document.chains] == [(), ("Thomas",), ()]
    assert [chain.parts for chain in document.chains] == [(), (), (0, 1)]
    assert document.quotes == (Quote(12, 20, 0, 0.9),)
    assert from_record(json.loads(json.dumps(to_record(document)))) == document


@pytest.mark.parametrize(
    "quotes",
    [
        3,
        [],
        ["We won"],
        [{"start": 12, "end": 20}],
        [{"start": 12, "end": 20, "speaker": "Ana"}],
        [{"start": 12, "end": 20, "speaker": 0, "page": 4}],
    ],
)
def test_the_users_own_quotes_are_kept(quotes):
    for record in (talk(quotes=quotes), {"text": "Ana left.", "quotes": quotes}):
        document = from_record(record)
        assert (document.quotes, document.metadata) == ((), {"quotes": quotes})
        assert from_record(to_record(document)).metadata == {"quotes": quotes}


def test_quotes_without_chains_are_the_users():
    quotes = talk()["quotes"]
    assert from_record({"text": talk()["text"], "quotes": quotes}).metadata == {"quotes": quotes}


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"quotes": [{"start": 12, "end": 20, "speaker": 3}]}, "speaker 3 is not an index into 3 chains"),
        ({"quotes": [{"start": 12, "end": 21, "speaker": None}]}, "a quote at 12-21"),
        ({"quotes": [{"start": 12, "end": 20, "speaker": 0, "confidence": 2}]}, "confidence"),
        ({"quotes": [{"start": 12, "end": 20, "speaker": 0}] * 2}, "overlap"),
        ({"chains": [{"mentions": [{"start": 0, "end": 3}], "parts": [-1]}]}, "part -1 is not an index"),
        ({"chains": [{"mentions": [{"start": 0, "end": 3}], "parts": [0]}]}, "that chain itself"),
    ],
)
def test_faulty_parts_and_quotes_are_refused(changes, cause):
    with pytest.raises(InputError, match=cause):
        from_record(talk(**changes))


def test_only_a_record_with_chains_is_labelled():
    assert not from_record({"text": ""}).labelled
    assert to_record(from_record({"id": 7, "text": "", "chains": []})) == {
        "id": "7",
        "text": "",
        "chains": [],
        "metadata": {"id": 7},
    }


def test_antecedents_follow_their_mentions_when_sorted():
    mentions = [{"start": 2, "end": 3, "antecedent": 1}, {"start": 0, "end": 1}]
    (chain,) = from_record({"text": "a b", "chains": [{"mentions": mentions}]}).chains
    assert [(mention.text, mention.antecedent) for mention in chain.mentions] == [("a", None), ("b", 0)]


@pytest.mark.parametrize(
    "content",
    [
        '\n{"text": "a"}\r\n\r\n{"text": "b"}',
        '{"text": "a"}\r{"text": "b"}\r',
        '[{"text": "a"}, {"text": "b"}]',
        json.dumps([{"text": "a"}, {"text": "b"}], indent=2),
        '[ {\n  "text" : "a"\n}, {\n  "text" : "b"\n} ]',
        '[\n{"text": "a"},\n{"text": "b"}\n]',
        '[{"text": "a"},\n{"text": "b"}\n]',
        '{"text": "a",\n "n": 1}\n{"text":\n "b"}',
        '{"text": "a"} {"text": "b"}',
        '{\n "text": "a"\n}\n{\n "text": "b"\n}\n',
    ],
)
@pytest.mark.parametrize("name", ["a.JSONL", "a.txt"])
def test_layouts(read, name, content):
    assert [(d.id, d.text) for d in read(name, content)] == [(f"{name}:1", "a"), (f"{name}:2", "b")]


def test_a_bad_line_is_skipped_when_errors_are_handled(read):
    errors = []
    content = b'{"text": "a"}\n{"text": \n{"text": "\x81"}\n{"body": "c"}\n{"text": "d"}\n'
    assert [document.text for document in read("a.jsonl", content, on_error=errors.append)] == ["a", "d"]
    assert [str(error).split(":")[1] for error in errors] == ["2", "3", "4"]


@pytest.mark.parametrize(
    "first", ['{"text": ', '{"text": "a', "oops", '{"text": "' + "a" * 5000 + '"}'], ids=len
)
def test_a_bad_first_line_does_not_lose_the_rest(read, monkeypatch, first):
    monkeypatch.setattr(limits, "MAX_DOCUMENT_CHARACTERS", 100)
    errors = []
    documents = read("a.jsonl", first + '\n{"text": "b"}\n{"text": "c"}\n', on_error=errors.append)
    assert [(d.id, d.text) for d in documents] == [("a.jsonl:2", "b"), ("a.jsonl:3", "c")]
    assert len(errors) == 1


def test_a_fault_in_a_list_is_one_error_at_its_line(read):
    errors = []
    assert not read("a.json", '[\n{"text": "a"},\n{"text": "b"}\n{"text": "c"}\n]', on_error=errors.append)
    assert [str(error).split(":")[1] for error in errors] == ["4"]


@pytest.mark.parametrize(
    ("given", "id", "metadata"),
    [
        ({"id": 7, "url": "u", "meta": {"page": 3}}, "7", {"id": 7, "url": "u", "meta": {"page": 3}}),
        ({"_id": "abc"}, "record", {"_id": "abc"}),
        ({"id": {"$oid": "f"}}, "record", {"id": {"$oid": "f"}}),
        ({"id": "a", "metadata": {"page": 3}, "url": "u"}, "a", {"page": 3, "url": "u"}),
        ({"metadata": {"url": "v"}, "url": "u"}, "record", {"metadata": {"url": "v"}, "url": "u"}),
        ({"metadata": "none"}, "record", {"metadata": "none"}),
    ],
)
def test_the_users_fields_come_back(given, id, metadata):
    document = from_record({"text": "Ana left."} | given)
    assert (document.id, to_record(document)["metadata"]) == (id, metadata)
    assert from_record(to_record(document)).metadata == metadata
    assert {pickle.loads(pickle.dumps(document))} == {document}


@pytest.mark.parametrize(
    "own",
    [
        {"tokens": 4},
        {"tokens": []},
        {"tokens": [101, 7]},
        {"genre": ["news"]},
        {"speakers": ["Tom"]},
        {"sentences": ["Ana left."], "speakers": ["Tom"]},
        {"chains": ["Tesco"]},
        {"ignored": False, "resolved": True},
        {"resolved": "2024-01-02", "messages": 3},
    ],
)
def test_a_key_of_ours_that_holds_something_else_is_the_users(own):
    assert from_record({"text": "Ana left."} | own) == Document(
        "record", "Ana left.", format="jsonl", metadata=own
    )


def test_half_an_emoji_does_not_stop_a_record(read):
    with pytest.warns(IdgenWarning, match="surrogate"):
        assert read("a.jsonl", r'{"text": "Ana left \ud83d"}')[0].text == "Ana left \ufffd"


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ("Ana", "a document must be an object"),
        ({"body": "Ana"}, 'no "text" among the keys'),
        ({"text": None}, '"text" must be a string'),
        ({"text": "a", "chains": [], "tokens": 4}, "tokens: input should be a valid list, not 4"),
        ({"text": "a", "chains": [{"name": "a"}]}, r"chains\[0\]\.mentions is missing"),
        ({"text": "a b", "tokens": [[0, 3], [2, 3]]}, "overlap"),
        ({"text": "a", "sentences": [[0, 1]], "speakers": ["A", "B"]}, '2 "speakers" for 1'),
        (with_mention(end=99), "0-99 is not a span"),
        (with_mention(end=2, text="Ana"), "the end is exclusive"),
        (with_mention(head=[4, 8]), "outside its mention"),
        (with_mention(antecedent=3), "antecedent 3"),
        (with_mention(kind="verb"), "kind: input should be 'name'"),
        (with_mention(confidence=1.5), "less than or equal to 1"),
        ({"sentences": [["a"]], "clusters": [[[0, 1]]]}, "not an inclusive span"),
    ],
)
def test_faults_are_reported_with_their_line(read, record, message):
    with pytest.raises(InputError, match=f"a.jsonl:2: .*{message}"):
        read("a.jsonl", "\n" + json.dumps(record))


def test_nesting_is_limited(read):
    mentions = [{"start": 0, "end": end} for end in range(1, 200)]
    with pytest.raises(LimitError, match="nest deeper"):
        from_record({"text": "a" * 200, "chains": [{"mentions": mentions}]})
    with pytest.raises(InputError, match="too deep"):
        read("a.jsonl", "[" * 200_000)


def test_e2e_offsets_are_inclusive_and_document_wide(words):
    sentences, speakers = [["Ana", "Ruiz", "/."], ["She", "left"]], [["-"] * 3, ["Ben"] * 2]
    record = {
        "doc_key": "nw/a_0",
        "sentences": sentences,
        "speakers": speakers,
        "clusters": [[[0, 1], [3, 3]]],
    }
    document = from_record(record)
    assert words(document) == [["Ana Ruiz", "She"]]
    assert (document.format, document.genre, document.speakers) == ("e2e", "nw", (None, "Ben"))


def test_e2e_subwords_are_joined(words):
    document = from_record(
        {
            "sentences": [["[CLS]", "Ru", "##iz", ".", "She", "[SEP]"]],
            "subtoken_map": [0, 0, 0, 1, 2, 2],
            "sentence_map": [0, 0, 0, 0, 1, 1],
            "clusters": [[[1, 2], [4, 4]]],
        }
    )
    assert (words(document), document.sentences) == ([["Ruiz", "She"]], ((0, 6), (7, 10)))


@pytest.mark.parametrize("end", [3, 4])
def test_offsets_may_count_accents_either_way(words, end):
    mentions = [{"start": 0, "end": end, "text": "Zoë"}]
    (chain,) = words(from_record({"text": "Zoe\u0308 left", "chains": [{"mentions": mentions}]}))
    assert chain == ["Zoë" if end == 3 else "Zoe\u0308"]
