"""The page as a reader meets it, in headless Chromium."""

import shutil
from types import SimpleNamespace

import pytest

from idgen import Document, Resolver
from idgen.report.page import PAGE_CLOSING, PAGE_OPENING, render_section
from scripts.screenshot import TEXT, chromium


@pytest.fixture(scope="module")
def browser():
    with chromium(shutil.which("chromium") or pytest.skip("Chromium is not installed")) as browser:
        yield browser


@pytest.fixture(scope="module")
def resolver():
    return Resolver()


@pytest.fixture(scope="module")
def explained(resolver):
    return resolver.explained(TEXT)


@pytest.fixture
def opened(browser, tmp_path):
    """Opens documents as one page, which must raise no error and ask for no other file."""
    page, file, problems = browser.new_page(), tmp_path / "page.html", []
    page.on("pageerror", lambda error: problems.append(error))
    page.on("console", lambda message: problems.append(message.text))
    page.on("request", lambda request: request.url == file.as_uri() or problems.append(request.url))

    def open_page(*documents):
        file.write_text(PAGE_OPENING + "".join(map(render_section, documents)) + PAGE_CLOSING, "utf-8")
        page.goto(file.as_uri())
        return page

    yield open_page
    page.close()
    assert problems == []


def without_evidence(document):
    return SimpleNamespace(document=document, link=lambda mention: None)


def in_text_order(document):
    return sorted((m for c in document.chains for m in c.mentions), key=lambda m: (m.start, -m.end))


def chosen(page):
    return "".join(page.locator(".chosen").all_text_contents())


def test_the_text_its_mentions_and_its_entities(opened, explained):
    page, document = opened(explained), explained.document
    assert page.text_content(".text") == TEXT
    assert page.locator("mark").all_text_contents() == [m.text for m in in_text_order(document)]
    chains = sorted(document.chains, key=lambda chain: -len(chain.mentions))
    assert page.locator(".name").all_text_contents() == [chain.name for chain in chains]
    assert page.locator(".count").all_text_contents() == [str(len(chain.mentions)) for chain in chains]
    colours = page.eval_on_selector_all(".badge", "all => all.map(b => getComputedStyle(b).backgroundColor)")
    assert len(set(colours)) == len(chains) > 1


@pytest.mark.parametrize("config", [None, "paper"])
def test_each_mention_shows_its_own_descent(opened, resolver, config):
    explained = (Resolver(config) if config else resolver).explained(TEXT)
    page = opened(explained)
    for number, mention in enumerate(in_text_order(explained.document)):
        page.locator("mark").nth(number).dispatch_event("click")
        verdict, panel = explained.link(mention), page.text_content(".evidence")
        assert chosen(page) == mention.text
        if verdict is None:
            assert "Descent" not in panel
            continue
        assert page.text_content(".antecedent") == verdict.antecedent.text
        assert all(words in panel for words in (verdict.reason, verdict.stop, verdict.formula))
        points = page.locator(".descent td:first-child, .facts td:first-child").all_text_contents()
        facts = [influence.fact for influence in verdict.learned.influences] if verdict.learned else []
        assert points == [level.point for level in verdict.levels] + facts
        assert ("Learned score" in panel) == (config is None)


def test_a_correction_says_so(opened):
    resolver = Resolver("paper")
    resolver.teach(TEXT, same=[("the coast", "the counter")])
    page = opened(resolver.explained(TEXT))
    page.click("mark:text-is('the counter')")
    assert "correction" in page.text_content(".evidence")
    page.click(".evidence button")
    assert chosen(page) == "the coast"


def test_the_keyboard_reaches_everything(opened, marked):
    text = "Ana lost her keys. They rang, and she ran."
    page = opened(without_evidence(marked(text, ["Ana", "her", "she"], ["her keys", "They"])))
    for keys, expected in [
        ("Tab ArrowDown Enter", "her keys"),
        ("Enter", "They"),
        ("Tab Home", "Ana"),
        ("ArrowLeft", "Ana"),
        ("ArrowRight", "her keys"),
        ("ArrowRight", "her"),
        ("ArrowDown", "she"),
        ("ArrowUp ArrowUp", "Ana"),
        ("End", "she"),
        ("Escape", ""),
        ("Space", "she"),
    ]:
        for key in keys.split():
            page.keyboard.press(key)
        assert chosen(page) == expected, keys
    assert page.locator(".same").all_text_contents() == ["Ana", "her", "she"]


def test_nested_and_crossing_mentions_can_each_be_clicked(opened, marked):
    page = opened(without_evidence(marked("one two three four", ["one two three"], ["two"], ["three four"])))
    for number, words in enumerate(["one two three", "two", "three four"]):
        page.locator(f"[data-m='{number}']").last.click(position={"x": 8, "y": 10})
        assert chosen(page) == page.text_content(".pair") == words


def test_markup_in_a_text_stays_text(opened, marked):
    words = '</script><b onclick="x">Ana</b> &amp; <!-- {{ 1 }}'
    page = opened(without_evidence(marked(f"<i>{words}\x1b", [words], id="<u>memo</u>")))
    page.click("mark")
    assert page.text_content(".text") == f"<i>{words}\\x1b"
    assert page.text_content(".name") == page.text_content(".pair") == words
    assert page.title() == "<u>memo</u> · idgen"
    assert page.locator("b, i, u").count() == 0


def test_hard_wrapped_prose_flows_and_other_lines_stay(opened):
    texts = ["It rained all\r\nday and\r\nnight.\r\n\r\nThen", "Ana: Hello\nTom: Hi"]
    page = opened(*(without_evidence(Document("a", text)) for text in texts))
    assert page.locator(".text").all_text_contents() == ["It rained all day and night.\n\nThen", texts[1]]


def test_documents_on_one_page_keep_apart(opened, explained, resolver):
    page = opened(explained, resolver.explained(""), explained)
    page.locator(".document").last.locator("mark").first.click()
    assert [section.locator(".chosen").count() for section in page.locator(".document").all()] == [0, 0, 1]
    assert "No chains found" in page.locator(".document").nth(1).text_content()


def test_twenty_thousand_words(opened, resolver, corpora, tmp_path):
    novel = corpora / "novels" / "1342_pride_and_prejudice.txt"
    if not novel.exists():
        pytest.skip("the novel is absent")
    explained = resolver.explained(" ".join(novel.read_text("utf-8").split(" ")[:20_000]))
    page = opened(explained)
    assert (tmp_path / "page.html").stat().st_size < 1_500_000
    page.locator("mark").first.focus()
    page.keyboard.press("End")
    assert chosen(page).split() == in_text_order(explained.document)[-1].text.replace("\n", " ").split()
    for part in (".chosen", ".evidence", ".entities"):
        assert 0 <= page.locator(part).first.bounding_box()["y"] < page.viewport_size["height"]
    page.fill("input", "bingley")
    names = page.locator(".name:visible").all_text_contents()
    assert names and all("bingley" in name.lower() for name in names)
