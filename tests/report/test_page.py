"""The page as a reader meets it, in headless Chromium."""

import json
import shutil
from dataclasses import replace

import pytest
from click.testing import CliRunner

from idgen import Chain, Document, Mention, Resolver, read_documents
from idgen.cli import convert
from idgen.document import Judgement, Quote
from idgen.formats import WRITERS
from idgen.formats.cast import read_cast
from idgen.report.page import PAGE_CLOSING, PAGE_OPENING, render_labelled, render_section
from idgen.report.page_data import blocks_of
from scripts.screenshot import TEXT, chromium

KEYS = "Ana lost her keys. They rang, and she ran to Mr. Hale. Later he smiled."
KEY_CHAINS = (["Ana", "her", "she"], ["her keys", "They"], ["Mr. Hale", "he smiled"])
PHONE = {"viewport": {"width": 390, "height": 760}, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="module")
def browser():
    with chromium(shutil.which("chromium") or pytest.skip("Chromium is not installed")) as browser:
        yield browser


@pytest.fixture(scope="module")
def explained():
    return Resolver().explained(TEXT)


@pytest.fixture
def opened(browser, tmp_path):
    """Opens documents as one page, which must raise no error and ask for no other file."""
    contexts, file, problems = [], tmp_path / "page.html", []

    def open_page(*documents, **device):
        sections = (render_labelled(d) if isinstance(d, Document) else render_section(d) for d in documents)
        file.write_text(PAGE_OPENING + "".join(sections) + PAGE_CLOSING, "utf-8")
        contexts.append(browser.new_context(**device))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: problems.append(error))
        page.on("console", lambda message: problems.append(message.text))
        page.on("request", lambda request: request.url == file.as_uri() or problems.append(request.url))
        page.goto(file.as_uri())
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert problems == []


def in_text_order(document):
    return sorted((m for c in document.chains for m in c.mentions), key=lambda m: (m.start, -m.end))


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def chosen(page):
    return "".join(texts(page, ".chosen"))


def chains(page):
    script = """all => Object.values(Object.groupBy(all, mark => `e${mark.dataset.e}`))
        .map(chain => chain.map(mark => mark.textContent))"""
    return page.eval_on_selector_all("mark", script)


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def select(page, words):
    """As a drag of the mouse does."""
    script = """words => {
        const walker = document.createTreeWalker(document.querySelector(".text"), NodeFilter.SHOW_TEXT);
        while (!walker.nextNode().data.includes(words));
        const range = new Range(), start = walker.currentNode.data.indexOf(words);
        range.setStart(walker.currentNode, start);
        range.setEnd(walker.currentNode, start + words.length);
        return range.getBoundingClientRect().toJSON();
    }"""
    box = page.evaluate(script, words)
    page.mouse.move(box["left"] + 1, box["y"] + 9)
    page.mouse.down()
    page.mouse.move(box["right"] - 1, box["y"] + 9)
    page.mouse.up()


def saved(page, folder, suffix=".jsonl"):
    press(page, "Control+s")
    with page.expect_download() as download:
        page.click(f"dialog button:has-text('{suffix}')")
    press(page, "Escape")
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def test_each_link_leads_with_its_entity_and_folds_its_descent(opened, explained):
    page, document = opened(explained), explained.document
    assert texts(page, ".text p") == TEXT.split("\n\n")
    assert texts(page, "mark") == [m.text for m in in_text_order(document)]
    assert texts(page, ".name") == [c.name for c in sorted(document.chains, key=lambda c: -len(c.mentions))]
    script = """all => all.map(mark => {
        mark.click();
        const [lead, fold] = [".evidence .body", "details"].map(part => document.querySelector(part));
        return [lead.innerText, fold?.textContent];
    })"""
    names = {mention: chain.name for chain in document.chains for mention in chain.mentions}
    panels = page.eval_on_selector_all("mark", script)
    for mention, (lead, fold) in zip(in_text_order(document), panels, strict=True):
        who = "" if mention.text == names[mention] else f" is {names[mention]}"
        assert lead.startswith(f"{mention.text}{who}\n")
        if verdict := explained.link(mention):
            assert all(words in lead for words in (verdict.reason, *(f.fact for f in verdict.facts)))
            assert "of the time" in lead and verdict.formula not in lead
            assert not verdict.runner_up or verdict.runner_up.entity in lead
        if verdict and not verdict.rule:
            assert all(words in fold for words in (verdict.formula, *(x.point for x in verdict.levels)))
            assert all(example.passage[2].strip() in lead for example in explained.examples(verdict, 3))
        else:
            assert fold is None


def test_saved_edits_are_what_teaching_gives(opened, tmp_path):
    resolver, text = Resolver("paper"), f"👩‍🍳 {TEXT}"
    page = opened(resolver.explained(text))
    page.click("mark:text-is('She')")
    page.click("text=Move…")
    page.keyboard.type("reyes\n")
    page.click("mark:text-is('their')")
    page.click("text=Detach")
    page.click("mark:text-is('his')")
    page.click("button:text-is('Remove')")
    select(page, "he coas")
    page.click("#add-selection")
    page.click("dialog .row:has-text('Bakery')")
    edited = [chain for chain in chains(page) if len(chain) > 1]
    assert {"the coast", "the bakery"} <= set(edited[1])
    assert any({"She", "Reyes"} <= set(chain) for chain in edited)

    (labelled,) = read_documents(saved(page, tmp_path))
    resolver.teach_chains([labelled])
    for document in (labelled, resolver.resolve(text)):
        assert [[m.text for m in c.mentions] for c in document.chains if len(c.mentions) > 1] == edited
    assert any(m.confidence == 1 for chain in document.chains for m in chain.mentions)


def test_entities_merge_split_and_are_renamed_and_all_survives_a_reload(opened, marked, tmp_path):
    document = marked(KEYS, *KEY_CHAINS)
    ana = document.chains[0]
    ana = replace(ana, mentions=(replace(ana.mentions[0], kind="name"), *ana.mentions[1:]))
    metadata = {"row": 2**60 + 1}
    page = opened(replace(document, chains=(ana, *document.chains[1:]), metadata=metadata))
    page.click("mark:text-is('They')")
    page.click("text='Merge'")
    page.click("dialog .row:has-text('Mr. Hale')")
    page.click("mark:text-is('her')")
    page.click("text='Split'")
    page.click("dialog .row:has-text('A new entity')")
    assert chains(page) == [["Ana"], ["her keys", "They", "Mr. Hale", "he smiled"], ["her", "she"]]
    page.click("#undo")
    page.click("text='Rename'")
    page.keyboard.type("Ana Ruiz: <b>")
    press(page, "Tab p e r s o n Enter")
    page.reload()
    assert chains(page) == [["Ana", "her", "she"], ["her keys", "They", "Mr. Hale", "he smiled"]]
    assert texts(page, ".name:visible") == ["Ana Ruiz: <b>", "Mr. Hale"]

    record = json.loads(saved(page, tmp_path).read_text("utf-8"))
    assert (record["chains"][0]["name"], record["metadata"]) == ("Ana Ruiz: <b>", metadata)
    (member,) = read_cast(saved(page, tmp_path, ".yaml"))
    assert (member.name, member.aliases, member.type) == ("Ana Ruiz: <b>", ("Ana",), "person")
    press(page, "u u")
    assert chains(page) == list(KEY_CHAINS) and page.is_disabled("#undo")
    press(page, "Shift+U")
    assert len(chains(page)) == 2


def test_the_keyboard_reaches_everything(opened, marked):
    page = opened(marked(KEYS, *KEY_CHAINS))
    for keys, expected in [
        ("/ ArrowDown ArrowDown Enter", "her keys"),
        ("Enter", "They"),
        ("Tab Home", "Ana"),
        ("ArrowLeft", "Ana"),
        ("ArrowRight ArrowRight", "her"),
        ("ArrowDown", "she"),
        ("ArrowUp p", "Ana"),
        ("End", "he smiled"),
        ("Escape", ""),
        ("Space Delete Space", "Mr. Hale"),
        ("a L a t e r Enter ArrowDown ArrowDown Enter", "Later"),
    ]:
        press(page, keys)
        assert chosen(page) == expected, keys
    assert texts(page, ".same") == ["Mr. Hale", "Later"]


def test_a_review_takes_the_least_sure_links_first_by_touch(opened, explained):
    page = opened(explained, **PHONE)
    links = [m for m in in_text_order(explained.document) if m.confidence is not None]
    links.sort(key=lambda mention: mention.confidence)
    controls = page.locator(".actions")
    page.tap("mark >> nth=0")
    at_first = controls.bounding_box()
    for control, place in [
        ("#review", 0),
        ("#next", 1),
        ("#previous", 0),
        ("text='Right'", 1),
        ("text=Detach", 2),
    ]:
        page.eval_on_selector(".evidence .body", "body => body.scrollTop = 20")
        page.tap(control)
        assert (chosen(page), page.text_content("#place")) == (
            links[place].text,
            f"Review {place + 1} of {len(links)}",
        )
        assert page.eval_on_selector(".evidence .body", "body => body.scrollTop") == 0
        mark, panel = (page.locator(part).first.bounding_box() for part in (".chosen", ".evidence"))
        assert 0 < mark["y"] + mark["height"] <= panel["y"] and controls.bounding_box() == at_first
    page.tap("#close")
    page.tap("#show-entities")
    page.tap(".row:has-text('Reyes')")
    page.tap("#next")
    assert page.text_content("#place").startswith("2 of") and page.is_hidden(".entities")
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_search_types_speakers_and_groups(opened):
    text = 'Mr. Darcy met Lizzy. "Go," he said. They left.'
    darcy, lizzy, they = (
        Mention(text.index(w), text.index(w) + len(w), w) for w in ("Mr. Darcy", "Lizzy", "They")
    )
    entities = (
        Chain((darcy,), "Mr. Darcy", "person"),
        Chain((lizzy,), "Elizabeth", "person", ("Miss Bennet", "Mrs. Darcy")),
        Chain((they,), "They", "PER", parts=(0, 1)),
    )
    page = opened(Document("a", text, entities, quotes=(Quote(21, 26, 0, 0.9),), labelled=True))
    for query, names in [
        ("mr darcy", ["Mr. Darcy"]),
        ("bennet", ["Elizabeth"]),
        ("LIZZY", ["Elizabeth"]),
        ("x", []),
    ]:
        page.fill(".filters input", query)
        assert texts(page, ".name:visible") == names
    assert page.text_content(".empty") == "No entity matches “x”."
    page.fill(".filters input", "")
    page.select_option("select", "PER")
    page.click(".row:visible")
    assert texts(page, ".about button") == ["Mr. Darcy", "Elizabeth"]
    page.click(".speaker")
    assert chosen(page) == "Mr. Darcy" and "1 quotation" in page.text_content(".about")


def test_an_entity_of_pronouns_is_not_named_after_one(opened, marked):
    page = opened(marked("He left the US, and he missed it.", ["He", "he missed"], ["US", "it"]))
    headings = "all => all.map(mark => (mark.click(), document.querySelector('.who').textContent))"
    assert page.eval_on_selector_all("mark", headings)[::3] == ["He is never named", "it is US"]


def test_odd_mentions_and_markup_stay_whole(opened, marked):
    markup = '</script><i onclick="x">&amp;{{1}}'
    text = f"one two three four 👨‍👩‍👧\n{markup}\x1b"
    page = opened(
        marked(text, ["one two three"], ["two"], ["three four"], ["👨"], [markup], id="<u>memo</u>")
    )
    for number, words in enumerate(["one two three", "two", "three four", "👨‍👩‍👧", markup]):
        page.locator(f"[data-m='{number}']").last.click(position={"x": 8, "y": 10})
        assert chosen(page) == page.text_content(".who .words") == words
    assert texts(page, ".text p") == text.replace("\x1b", "␛").split("\n")
    assert page.title() == "<u>memo</u> · idgen" and page.locator("i, u").count() == 0


def test_several_documents_have_contents_and_their_own_edits(opened, marked, tmp_path):
    page = opened(marked(KEYS, *KEY_CHAINS, id="a"), Document("b", ""), marked("Tom sang.", ["Tom"], id="c"))
    page.click("#next-document")
    page.wait_for_selector("text=No chains found")
    page.click("#contents")
    assert texts(page, "dialog .name") == ["a", "b", "c"]
    page.keyboard.type("sang\n")
    page.click("mark:text-is('Tom')")
    press(page, "Delete")
    page.go_back()
    page.go_back()
    page.wait_for_selector("h1:text-is('a')")
    assert page.is_disabled("#undo")
    assert [(d.id, d.chains, d.labelled) for d in read_documents(saved(page, tmp_path))] == [("c", (), True)]


def test_judged_pairs_follow_the_edits(opened, tmp_path):
    judged = (Judgement((13, 16), (0, 3), True), Judgement((13, 16), (8, 11), False))
    page = opened(Document("gap", "Ana met Eva. She left.", judgements=judged, labelled=True))
    page.click("mark:text-is('She')")
    press(page, "m e v a Enter")
    (document,) = read_documents(saved(page, tmp_path))
    assert document.judgements == tuple(replace(pair, corefer=not pair.corefer) for pair in judged)


def test_convert_opens_the_given_chains(marked, tmp_path):
    corpus = tmp_path / "gold.jsonl"
    corpus.write_text(WRITERS["jsonl"](marked(KEYS, *KEY_CHAINS)))
    page = CliRunner().invoke(convert.command, [str(corpus), "-f", "html"]).stdout
    assert page == PAGE_OPENING + render_labelled(*read_documents(corpus)) + PAGE_CLOSING


def test_the_list_stays_under_the_pointer_in_a_long_text(opened):
    lines = [f"Person {n:03} spoke, and then there was a long silence in the room.\n" for n in range(600)]
    starts = range(0, 600 * len(lines[0]), len(lines[0]))
    entities = [Chain(tuple(Mention(s, s + 10, "Person") for s in starts[n::100])) for n in range(100)]
    page = opened(Document("long", "".join(lines), tuple(entities), labelled=True))
    box = page.locator(".row").nth(9).bounding_box()
    for number in (9, 109, 209):
        page.mouse.click(box["x"] + 50, box["y"] + 20)
        assert chosen(page) == f"Person {number:03}"
        assert 0 < page.locator(".chosen").bounding_box()["y"] < page.viewport_size["height"]


def test_numbers_stand_out_in_light_and_dark(opened, marked):
    words = [f"w{number:02}" for number in range(12)]
    page = opened(marked(" ".join(words), *([word] for word in words)))
    script = """all => all.map(mark => {
        mark.classList.add("same");
        const light = colour => colour.match(/[\\d.]+/g).slice(0, 3).reduce((sum, value, i) =>
            sum + [0.2126, 0.7152, 0.0722][i] * ((value / 255 + 0.055) / 1.055) ** 2.4, 0.05);
        const [number, box] = [getComputedStyle(mark, "::after"), getComputedStyle(mark)];
        const ratio = light(number.color) / light(box.backgroundColor);
        return Math.max(ratio, 1 / ratio);
    })"""
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        assert min(page.eval_on_selector_all("mark", script)) >= 4.5


@pytest.mark.parametrize(
    "blocks",
    [
        ["It rained all day and all night, and in the morning the\r\nriver stood in the lane.", "Then"],
        ["Buy:", "eggs", "milk", "two loaves"],
        ["Ana: I have sent the whole of the budget to Tom and", "Tom: thanks, I have it here"],
        ["- send the whole of the budget to the auditors", "- book a room for the meeting on Friday"],
        ["Ana Ruiz sends the budget by noon on Friday", "Tom Hale books a room for the spring meeting"],
    ],
)
def test_hard_wrapped_prose_flows_and_other_lines_stay(blocks):
    text = "\n".join(blocks)
    assert [text[slice(*span)] for span in blocks_of(text)] == blocks
