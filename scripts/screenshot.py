"""Redraw docs/images/page.png, the picture of `idgen resolve -f html`. Needs Chromium on PATH."""

import io
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, sync_playwright

from idgen import Document, Resolver, Verdict
from idgen.explaining.explained import Explained
from idgen.report.marks import marked_mentions
from idgen.report.page import PAGE_CLOSING, PAGE_OPENING, render_section

PICTURE = Path(__file__).parent.parent / "docs" / "images" / "page.png"
TEXT = """\
Marta Okafor has run the Harbour Bakery for eleven years. She bought it from Daniel Reyes when \
he retired to the coast.

Last winter a storm flooded the bakery. Okafor expected to close for good, but her \
neighbours had other plans. They raised the money in nine days, and they spent their weekends \
painting the walls.

"I never asked anyone for help," Okafor said. "My customers simply turned up."

Reyes came back for the reopening. He brought his old recipe book, and he left it on the counter \
when he went home."""
# The picture is drawn only if the library finds exactly these.
CHAINS = [
    "Marta Okafor|She|Okafor|her|I|Okafor|My",
    "the Harbour Bakery|it|the bakery",
    "Daniel Reyes|he|Reyes|He|his|he|he",
    "her neighbours|They|they|their",
    "his old recipe book|it",
]


@contextmanager
def chromium(path: str) -> Iterator[Browser]:
    """Headless, and unable to look up any host."""
    with sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND"]
        browser = playwright.chromium.launch(executable_path=path, args=flags)
        yield browser
        browser.close()


def best_shown(explained: Explained) -> int:
    """The place in the text of the singular pronoun whose evidence has the most to show."""

    def worth(verdict: Verdict | None) -> tuple[bool, ...]:
        if not verdict or verdict.rule or verdict.anaphor.text.lower() not in ("he", "she", "it"):
            return ()
        return verdict.antecedent.kind != "pronoun", bool(verdict.runner_up), len(verdict.facts) > 2

    worths = [worth(explained.link(marked.mention)) for marked in marked_mentions(explained.document)]
    return worths.index(max(worths))


def main() -> None:
    path = shutil.which("chromium") or sys.exit("chromium is not on PATH; install it and run again")
    explained = Resolver().explained(Document("bakery.txt", TEXT))
    found = ["|".join(mention.text for mention in chain.mentions) for chain in explained.document.chains]
    if found != CHAINS:
        sys.exit(f"the library finds {found}; change TEXT and CHAINS, so that no mistake is pictured")
    with tempfile.TemporaryDirectory() as folder, chromium(path) as browser:
        file = Path(folder, "page.html")
        file.write_text(PAGE_OPENING + render_section(explained) + PAGE_CLOSING, "utf-8")
        page = browser.new_page(viewport={"width": 1280, "height": 860}, device_scale_factor=1.5)
        page.goto(file.as_uri())
        page.locator("mark").nth(best_shown(explained)).click()
        picture = Image.open(io.BytesIO(page.screenshot()))
    PICTURE.parent.mkdir(exist_ok=True)
    picture.convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=3).save(PICTURE, optimize=True)
    print(f"{PICTURE}: {PICTURE.stat().st_size // 1000} kB")


if __name__ == "__main__":
    main()
