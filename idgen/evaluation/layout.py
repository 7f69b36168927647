"""Figures as lines of text."""

import re
from collections.abc import Iterator, Mapping, Sequence

from idgen.evaluation.scoring import Figures

METRICS = {
    "muc": "MUC",
    "b3": "B3",
    "ceafe": "CEAF-e",
    "ceafm": "CEAF-m",
    "blanc": "BLANC",
    "lea": "LEA",
    "mentions": "Mentions",
}
_OUTCOMES = {"a": "Only A is right", "b": "Only B is right", "neither": "Each is wrong in its own way"}
_RATIOS = ("Precision", "Recall", "F1")


def percent(fraction: float) -> str:
    return f"{100 * fraction:.1f}"


def ratios(scores: Mapping[str, float]) -> list[str]:
    return [percent(scores[name.lower()]) for name in _RATIOS]


def padded(rows: Sequence[Sequence[str]]) -> list[list[str]]:
    """Columns of one width each: the first set to the left, the others to the right."""
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return [[name.ljust(first), *map(str.rjust, cells, widths)] for name, *cells in rows]


def figure_lines(figures: Figures) -> Iterator[str]:
    """The errors come first, so that the scores are what stays on the screen. Lines may quote users' text."""
    for group in figures.get("errors", ()):
        yield from _error_lines(group)
    if "|mentions:gold|" in figures["signature"]:
        yield "GOLD MENTIONS: not comparable with end-to-end scores"
    if "muc" in figures:
        yield from _chain_lines(figures)
    if "gap" in figures:
        yield from _gap_lines(figures["gap"])
    for title, groups in (("Fold", figures["by_fold"]), ("Genre", figures["by_genre"])):
        rows = [
            [name, str(group["documents"]), percent(group["muc"]["f1"]), percent(group["conll"])]
            for name, group in groups.items()
            if "muc" in group
        ]
        if len(rows) > 1:
            yield from _table([[title, "Documents", "MUC F1", "CoNLL"], *rows])
    yield f"{figures['documents']} document(s)  {figures['signature']}"


def comparison_lines(figures: Figures) -> Iterator[str]:
    """The links come first, so that the scores are what stays on the screen."""
    groups = {right: [link for link in figures["links"] if link["right"] == right] for right in _OUTCOMES}
    for right, links in groups.items():
        if links:
            yield f"{_OUTCOMES[right]} ({len(links)})"
            for link in links:
                yield f"  {link['document']}, offset {link['anaphor']['start']}"
                for label, side in (("anaphor", "anaphor"), ("A", "a"), ("B", "b")):
                    yield f"    {label:<7}  {_in_context(link[side]) if link[side] else 'no link'}"
            yield ""
    yield from (f"A: {figures['a']['name']}", f"B: {figures['b']['name']}", "")
    titles = METRICS | {"conll": "CoNLL", "gap": "GAP"}
    rows = [
        [
            titles[name],
            percent(row["a"]),
            percent(row["b"]),
            _signed(row["difference"]),
            " to ".join(map(_signed, row["interval"] or ())),
        ]
        for name, row in figures["differences"].items()
    ]
    yield from _table([["F1", "A", "B", "B less A", "95% interval"], *rows])
    yield ". ".join(f"{_OUTCOMES[right]}: {len(links)}" for right, links in groups.items()) + "."
    yield f"{figures['documents']} document(s)  {figures['signature']}"


def _signed(fraction: float) -> str:
    return f"{100 * fraction:+z.1f}"


def scoreboard_lines(figures: Figures) -> Iterator[str]:
    for name, entry in figures["sets"].items():
        yield f"{entry['title']} ({name}, {entry['documents']} documents)"
        for measure, estimate in entry["measures"].items():
            shown = "{:.2f}".format if measure.endswith("ratio") else percent
            value = "-" if estimate["value"] is None else shown(estimate["value"])
            label = measure.replace("_", " ").capitalize().replace("Conll", "CoNLL")
            yield f"  {label:<26}{value:>6}   {' to '.join(map(shown, estimate['interval'] or ()))}".rstrip()
        yield ""
    if figures["absent"]:
        yield f"Not in the folder: {', '.join(figures['absent'])}"
    yield f"95% intervals over documents  {figures['signature']}"


def _chain_lines(figures: Figures) -> Iterator[str]:
    rows = {name: [title, *ratios(figures[name]), ""] for name, title in METRICS.items()}
    rows["conll"] = ["CoNLL", "", "", percent(figures["conll"]), ""]
    for name, interval in figures["intervals"].items():
        rows[name][-1] = "-".join(map(percent, interval or ()))
    order = dict.fromkeys(["muc", "b3", "ceafe", "conll", *METRICS])
    yield from _table([["Metric", *_RATIOS, "95% interval"], *(rows[name] for name in order)])
    kinds = [[kind, *ratios(row), str(row["anaphors"])] for kind, row in figures["by_anaphor"].items()]
    yield from _table([["Anaphor", *_RATIOS, "In the key"], *kinds])
    if (rewrites := figures["rewrites"])["made"]:
        strict, judged = (
            [percent(rewrites[prefix + name]) for name in ("precision", "coverage")]
            for prefix in ("", "judged_")
        )
        header = ["Rewrites", "Precision", "Coverage", "Made"]
        yield from _table([header, ["pronouns", *strict, str(rewrites["made"])], ["judged", *judged, ""]])


def _gap_lines(gap: Figures) -> Iterator[str]:
    rows = [[group, *ratios(gap[group])] for group in ("overall", "masculine", "feminine")]
    yield from _table([["GAP", *_RATIOS], *rows])
    if gap["ratio"] is not None:
        interval = " (95% interval {:.2f}-{:.2f})".format(*ends) if (ends := gap["ratio_interval"]) else ""
        yield from (f"Feminine F1 / masculine F1: {gap['ratio']:.2f}{interval}", "")


def _error_lines(group: Figures) -> Iterator[str]:
    yield "{error} link, {kind}: {cause} ({count})".format(**group, count=len(group["links"])).capitalize()
    for link in group["links"]:
        yield f"  {link['document']}, offset {link['anaphor']['start']}"
        for side in ("antecedent", "anaphor"):
            yield f"    {side:<10}  {_in_context(link[side])}"
    yield ""


def _in_context(excerpt: Figures) -> str:
    return re.sub(r"\s+", " ", "{before}[[{text}]]{after}".format_map(excerpt)).strip()


def _table(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    for name, *cells in padded(rows):
        yield "  ".join([name.ljust(9), *cells]).rstrip()
    yield ""
