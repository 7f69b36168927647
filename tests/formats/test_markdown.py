import pytest


def prose(document):
    characters = list(document.text)
    for start, end in document.ignored:
        characters[start:end] = " " * (end - start)
    return " ".join("".join(characters).split())


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        ("a\n```py\nit = 1\n\nit\n```\nb", "a b"),
        ("a\n~~~~\n~~~\nit\n~~~~\nb", "a b"),
        ("a\n```\nnever closed", "a"),
        ("> a\n> ```\n> it\n> ```\n> b", "> a > b"),
        ("1. a\n\n   ```\n   it\n   ```\nb", "1. a b"),
        ("a\n\n    it = 1\n\tit\n\nb", "a b"),
        ("a\n    wrapped", "a wrapped"),
        ("- a\n\n    more\n\n        it\n    - b", "- a more - b"),
        ("a `it` b ``it ` it`` c", "a b c"),
        ("The `sift` tool, `.keep`, <code>main()</code>", "The sift tool, .keep , main()"),
        ("a `x = 1` b `my-app` c `Their`", "a b c"),
        ("a ` b\n\nc ` d", "a ` b c ` d"),
        (r"a \`b\` c", r"a \`b\` c"),
        ('[Ana](her/it_(1).md "its") and ![Bea](it.png) [sic]', "Ana and Bea [sic]"),
        ("[Ana][her]\n\n[her]: it.html\n[^1]: She left.", "Ana [^1]: She left."),
        ("a <https://example.org/it> b https://example.org/her, c", "a b , c"),
        ('a <b class="it">b</b> <!-- he\n\nshe --> c <code>it</code>', "a b c"),
        ("if a < b and c > d", "if a < b and c > d"),
        ("---\ntitle: Her keys\n---\na", "a"),
        ("---\nShe left.\n\n---\na", "--- She left. --- a"),
    ],
)
def test_only_prose_is_left(read, markdown, expected, newline):
    text = markdown.replace("\n", newline)
    (document,) = read("a.MD", text)
    assert (document.text, document.format, prose(document)) == (text, "markdown", expected)


@pytest.mark.parametrize("unit", ["[", "](", "<!--", "<a ", '<a b="', "> ", "- ", "<pre "])
def test_long_runs_of_unclosed_markup_are_prose(read, unit):
    assert read("a.md", "a " + unit * 20_000 + " end")[0].ignored == ()
