"""Small texts with the links that they should and should not get."""

import json
import re


def read_cases(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def entity_of(document, words, occurrence):
    """The chain of the mention with these words, else of the shortest headed in them, else its own."""
    start, end = list(re.finditer(re.escape(words), document.text))[occurrence].span()
    mentions = [(m, number) for number, chain in enumerate(document.chains) for m in chain.mentions]
    exact = [number for m, number in mentions if m.span == (start, end)]
    headed = [
        (len(m.text), number)
        for m, number in mentions
        if start <= m.head[0] < end <= m.end and m.start <= start
    ]
    return exact[0] if exact else min(headed)[1] if headed else (start, end)


def faults(document, case):
    for group in case["expect_same"]:
        if len({entity_of(document, *mention) for mention in group}) > 1:
            yield f"not together: {group}"
    for first, second in case["expect_apart"]:
        if entity_of(document, *first) == entity_of(document, *second):
            yield f"not apart: {first}, {second}"
    if document.resolved != case.get("expect_resolved", document.resolved):
        yield f"rewritten as: {document.resolved}"
