"""One table's findings as Markdown that also reads well in a terminal."""

from collections.abc import Iterator, Mapping, Sequence

from idgen.evaluation.layout import padded, percent, ratios
from idgen.evaluation.paper.classifiers import MIN_LEAF
from idgen.evaluation.paper.printed import BASELINES, DESCENTS, FOCUS, FOOTNOTES, GENRES
from idgen.evaluation.scoring import Figures


def render(findings: Figures, plots: Sequence[str]) -> str:
    sections = [*_scores(findings), *_differences(findings), *_long_tail(findings["long_tail"])]
    sections += [
        "## r, min_support and the learning curve",
        "Each curve varies one thing on the test folds, after all tuning. The mention detector stays as "
        "it is, and so does each fold's tuned `r` unless it is what varies.",
        "\n".join(f"![{name}]({name})" for name in plots),
    ]
    return "\n\n".join(sections) + "\n"


def _scores(findings: Figures) -> Iterator[str]:
    table = findings["table"]
    papers = f"ACE2005 {GENRES[table].upper()}"
    yield f"# Table {table}: {findings['corpus']}, {findings['documents']} documents"
    if not findings["ace"]:
        yield (
            f"**The corpus differs from the paper's.** Ours are scores on {findings['corpus']} and the "
            f"paper's are on {papers}, so compare the rows with each other, not our columns with the paper's."
        )
    rows, notes = [], []
    for system, scores in findings["systems"].items():
        printed = ratios(scores["paper"])
        if note := FOOTNOTES.get((table, system)):
            printed[-1] += "†"
            notes.append(f"† {note}")
        tuned = "-".join(f"{r:g}" for r in sorted({min(scores["r"]), max(scores["r"])}))
        rows.append([_titled(system), *ratios(scores["muc"]), percent(scores["conll"]), tuned, *printed])
    yield _table(["Method", "MUC P", "MUC R", "MUC F", "CoNLL", "r", "Paper P", "Paper R", "Paper F"], rows)
    yield from notes
    yield (
        "Every row has the same detected mentions, pairs, points, folds and linker, and `r` tuned for CoNLL "
        "F1 inside each fold's training documents. The baselines are scikit-learn's: logistic regression, "
        f"an entropy tree with leaves of at least {MIN_LEAF} instances standing in for J48, and a linear SVM "
        "with Platt scaling."
    )
    yield f"`{findings['signature']}`"


def _differences(findings: Figures) -> Iterator[str]:
    yield "## Is a difference more than noise?"
    yield (
        "IDGen less each baseline, with a 95% paired bootstrap interval over documents. Bold intervals "
        "exclude zero. They are not corrected for multiple comparisons, and leave out training's variance."
    )
    for name, title in (("muc", "MUC F"), ("conll", "CoNLL F1")):
        rows = [
            [system, *map(_interval, row.values())] for system, row in findings["differences"][name].items()
        ]
        yield _table([title, *BASELINES], rows)


def _long_tail(bands: Figures) -> Iterator[str]:
    yield "## Is IDGen better on the long tail?"
    yield (
        "The test documents' Soon pairs, by how many training instances have all of a pair's points. "
        "Each system decides at its own tuned `r`."
    )
    rows = [[name, *(str(band[name]) for band in bands.values())] for name in ("pairs", "positives")]
    for system in (*BASELINES, *DESCENTS):
        rows.append([f"F1, {_titled(system)}", *(percent(band["f1"][system]) for band in bands.values())])
    yield _table(["Times in training", *bands], rows)
    yield f"Pair F1 of IDGen {FOCUS} less each baseline's:"
    rows = [[name, *map(_interval, band["differences"].values())] for name, band in bands.items()]
    yield _table(["Times in training", *BASELINES], rows)
    yield f"Each baseline's errors that IDGen {FOCUS} corrects / errors that it introduces:"
    rows = [[name, *_errors([band], FOCUS)] for name, band in bands.items()]
    yield _table(["Times in training", *BASELINES], rows)
    yield "The same over all pairs, for each criterion:"
    yield _table(
        ["IDGen", *BASELINES], [[system, *_errors([*bands.values()], system)] for system in DESCENTS]
    )


def _errors(bands: Sequence[Figures], system: str) -> list[str]:
    def summed(baseline: str, change: str) -> int:
        return sum(band["errors"][system][baseline][change] for band in bands)

    return [f"{summed(baseline, 'corrected')} / {summed(baseline, 'introduced')}" for baseline in BASELINES]


def _titled(system: str) -> str:
    return system if system in BASELINES else f"IDGen {system}"


def _interval(interval: Mapping[str, float]) -> str:
    value, low, high = (100 * interval[name] for name in ("value", "low", "high"))
    text = f"{value:+.1f} [{low:+.1f}, {high:+.1f}]"
    return f"**{text}**" if low > 0 or high < 0 else text


def _table(titles: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    heading, *body = padded([titles, *rows])
    rule = ["-" * len(heading[0]), *("-" * (len(title) - 1) + ":" for title in heading[1:])]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in (heading, rule, *body))
