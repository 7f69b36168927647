"""HTML, Word and PDF."""

import gzip
import sys
import textwrap

import pytest

from idgen import Resolver, limits
from idgen.errors import IdgenWarning, InputError, LimitError
from tests.formats.saving import PICTURE, docx, line, lines, paragraph, pdf, run, zipped

ARTICLE = [
    "The Harbour Ferry",
    "Marta Okafor bought the old ferry in March. She repaired it with her brother, and it sailed again "
    "before the summer had ended.",
    "A New Captain",
    "Tom Reed joined the company in May. He had spent twenty years on tankers, and the board trusted his "
    "judgement. The passengers say that they like him.",
]


def ignored(document):
    return [document.text[start:end] for start, end in document.ignored]


@pytest.fixture(scope="module")
def resolver():
    return Resolver()


def test_one_article_gives_the_same_entities_and_rewrites_in_five_formats(read, resolver):
    title, first, heading, second = ARTICLE
    wrapped = textwrap.wrap(second, 50)
    head = line("Harbour News", 760, size=8)
    files = {
        "a.txt": "\n\n".join(textwrap.fill(block, 70) for block in ARTICLE),
        "a.md": f"# {title}\n\n{first.replace('old ferry', '[old ferry](it)')}\n\n## {heading}\n{second}",
        "a.html": f"<title>x</title><h1>{title}</h1><p>{first}<h2>{heading}</h2><p><b>T</b>{second[1:]}",
        "a.docx": docx("".join(paragraph(run(block[:7]), run(block[7:])) for block in ARTICLE)),
        "a.pdf": pdf(
            f"{head} {line(title, 720, size=16)} {lines(*textwrap.wrap(first, 50))} "
            f"{line(heading, 664, font='bold')} {lines(*wrapped[:2], top=652)} {line('1', 40)}",
            f"{head} {lines(*wrapped[2:])} {line('2', 40)}",
        ),
    }
    results = {}
    for name, content in files.items():
        document = resolver.resolve(read(name, content)[0])
        chains = [(c.name, [m.text.split()[-1] for m in c.mentions]) for c in document.chains]
        results[name] = chains, [(document.text[r.start : r.end], r.text) for r in document.rewrites]
    assert ("She", "Marta Okafor") in results["a.txt"][1]
    assert results == dict.fromkeys(files, results["a.txt"])


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        (
            "<p>Ana\n  <b>Ru</b>iz &amp; Tom<p>left<br>early<br><br>Eva",
            "Ana Ruiz & Tom\n\nleft\nearly\n\nEva",
        ),
        ("<style>p{}</style><script>it</script><!-- it --><p hidden>it<p style='display: none'>it<p>a", "a"),
        ("<ul><li><p>a<ol start=3><li>b<li>c</ol><li></ul>d", "- a\n\n3. b\n\n4. c\n\nd"),
        ("<table><tr><th>a<th>b<tr><td>c<td><p>d</table>", "| a | b |\n| c | d |"),
        ("<table><tr><td>menu<td><p>a<p>b</table>", "menu\n\na\n\nb"),
        ("<h1>a <a>¶</a></h1>b.<sup>12</sup> c. <a class='footnote-reference'>3</a>", "a\n\nb.¹² c. ³"),
        ("<div>" * 5000 + "a" + "</div>" * 5000 + "</html>b", "a\n\nb"),
        ("", ""),
    ],
    ids=range(8),
)
def test_a_page_is_what_a_browser_shows(read, markup, text):
    assert read("a.html", markup)[0].text == text


def test_code_and_menus_are_not_prose(read):
    markup = (
        "<nav>Its home</nav><p>The <code>sift</code> tool, <code>it <b>+</b> 1</code><pre>\nit\n  is</pre>"
    )
    (document,) = read("a.html", markup)
    assert document.text == "Its home\n\nThe sift tool, it + 1\n\nit\n  is"
    assert ignored(document) == ["Its home", "it + 1", "it\n  is"]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("declared", "actual", "text"),
    [("iso-8859-2", "iso-8859-2", "Dvořák"), ("latin1", "cp1252", "“Renée”"), ("latin1", "utf-8", "Renée")],
)
def test_a_page_declares_its_encoding(read, declared, actual, text):
    assert read("a.html", f"<meta charset={declared}>{text}".encode(actual))[0].text == text


def test_a_page_that_scripts_write_gets_a_warning(read):
    with pytest.warns(IdgenWarning, match="shows no text"):
        read("a.html", "<div id=app></div><script src=app.js></script>")


def test_word_accepts_changes_and_keeps_tables_and_footnotes(read):
    changed = "<w:del><w:r><w:delText>Eva</w:delText></w:r></w:del>" + f"<w:ins>{run('Ana')}</w:ins>"
    mark = '<w:r><w:footnoteReference w:id="2"/></w:r>'
    cells = "".join(f"<w:tc>{paragraph(run(cell))}</w:tc>" for cell in "ab")
    body = paragraph(changed, run(" left."), mark) + f"<w:tbl><w:tr>{cells}</w:tr></w:tbl>"
    note = f'<w:footnote w:id="2">{paragraph(run("Early."))}</w:footnote>'
    assert read("a.docx", docx(body, note))[0].text == "Ana left.[1]\n\n| a | b |\n\n1. Early."


def test_word_is_measured_before_it_is_unpacked(read, monkeypatch):
    monkeypatch.setattr(limits, "MAX_DOCUMENT_CHARACTERS", 100)
    with pytest.raises(LimitError, match="unpacked"):
        read("a.docx", docx(" " * 10_000))


def test_a_paragraph_runs_on_past_a_footnote_and_a_page_end(read, resolver):
    first = lines("Marta Okafor bought the ferry, and she") + line("A note.", 60, size=7) + line("1", 30)
    (document,) = read("a.pdf.gz", gzip.compress(pdf(first, lines("sailed it.") + line("2", 30))))
    assert document.text == "Marta Okafor bought the ferry, and she sailed it.\n\nA note."
    assert [(p["page"], document.text[p["start"] : p["end"]][:6]) for p in document.metadata["pages"]] == [
        (1, "Marta "),
        (2, "sailed"),
        (1, "A note"),
    ]
    (chunk,) = resolver.chunks(document, spans=[(0, 12)])
    assert [place["page"] for place in chunk.metadata["pages"]] == [1]


@pytest.mark.parametrize(
    ("content", "text"),
    [
        (lines("Its profits rose, and prof-", "its matter."), "Its profits rose, and profits matter."),
        (lines("She met a very well-", "known poet."), "She met a very well-\nknown poet."),
        (lines("Ana came to see", "the boat.", "", "Tom left."), "Ana came to see the boat.\n\nTom left."),
        (lines("Ana came.") + line("Tom left.", 688, x=90), "Ana came.\n\nTom left."),
        (lines("Ana came to", "see the") + lines("old boat.", x=320), "Ana came to see the old boat."),
        ("BT /plain 10 Tf 72 700 Td (Ana Ruiz) Tj /plain 6 Tf 4 Ts (2) Tj ET", "Ana Ruiz²"),
        (lines("Boats . . . . . . 3", "Ships . . . . . . 4"), "Boats . . . . . . 3\n\nShips . . . . . . 4"),
    ],
    ids=range(7),
)
def test_lines_become_paragraphs(read, content, text):
    assert read("a.pdf", pdf(content))[0].text == text


def test_typewriter_type_is_code_unless_it_is_the_body(read):
    code = line("rm it", 670, font="code")
    assert ignored(read("a.pdf", pdf(lines("Ana typed this line:") + code))[0]) == ["rm it"]
    assert ignored(read("a.pdf", pdf(code))[0]) == []


def test_scanned_pages_among_others_get_a_warning(read):
    with pytest.warns(IdgenWarning, match="1 page.*from page 2"):
        assert read("a.pdf", pdf(lines("Ana left."), PICTURE))[0].text == "Ana left."


LOCK = f"/Encrypt <</Filter /Standard /V 1 /R 2 /P -4 /O <{'ab' * 32}> /U <{'cd' * 32}>>> /ID [<00> <00>]"


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.pdf", pdf(PICTURE), "no text layer, so it is scanned"),
        ("a.pdf", pdf(lines("a"), trailer=LOCK), "is encrypted"),
        ("a.pdf", pdf(lines("a"))[:60], "damaged"),
        ("a.docx", docx("<w:p>"), "damaged"),
        ("a.docx", docx("")[:50], "damaged"),
        ("a.xlsx", zipped({"xl/workbook.xml": ""}), "save a spreadsheet as CSV"),
        ("a.doc", b"\xd0\xcf\x11\xe0\xa1\xb1", "older Office file"),
    ],
    ids=range(7),
)
def test_what_cannot_be_read_says_why(read, name, content, message):
    with pytest.raises(InputError, match=message):
        read(name, content)


def test_a_missing_library_is_named(read, monkeypatch):
    monkeypatch.setitem(sys.modules, "pypdfium2", None)
    with pytest.raises(InputError, match=r"a\.pdf: reading it needs pypdfium2.*pip install.*pypdfium2"):
        read("a.pdf", pdf(lines("a")))
