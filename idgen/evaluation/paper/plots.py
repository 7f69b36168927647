"""One table's findings as pictures."""

from collections.abc import Callable, Sequence
from io import BytesIO

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from idgen.evaluation.paper.printed import BASELINES, FOCUS
from idgen.evaluation.scoring import Figures

_STYLES: dict[str, Figures] = {
    "Maxent": {"label": "Maxent", "color": "#0072b2", "marker": "s"},
    "J48": {"label": "Entropy tree (J48)", "color": "#009e73", "marker": "^"},
    "SVM": {"label": "SVM", "color": "#777777", "marker": "v"},
    FOCUS: {"label": f"IDGen {FOCUS}", "color": "#d55e00", "marker": "o"},
}


def draw(findings: Figures) -> dict[str, bytes]:
    """PNG files by name."""
    pictures = {}
    for name, (title, plot) in _PLOTS.items():
        figure, file = Figure(figsize=(10, 4), layout="constrained"), BytesIO()
        figure.suptitle(f"{findings['corpus']}: {title}")
        plot(findings, *figure.subplots(1, 2))
        for axes in figure.axes:
            axes.grid(alpha=0.25)
            axes.spines[["top", "right"]].set_visible(False)
            if axes.get_legend_handles_labels()[0]:
                axes.legend(frameon=False, fontsize="small")
        figure.savefig(file, format="png", dpi=110)
        pictures[f"table{findings['table']}-{name}.png"] = file.getvalue()
    return pictures


def _long_tail(findings: Figures, scores: Axes, differences: Axes) -> None:
    bands = {name: band for name, band in findings["long_tail"].items() if band["positives"]}
    for system, style in _STYLES.items():
        scores.plot([100 * band["f1"][system] for band in bands.values()], **style)
    for shift, baseline in enumerate(BASELINES, -1):
        intervals = [band["differences"][baseline] for band in bands.values()]
        value, low, high = ([100 * i[name] for i in intervals] for name in ("value", "low", "high"))
        places = [place + shift / 8 for place in range(len(bands))]
        differences.plot(places, value, linestyle="none", **_STYLES[baseline])
        differences.vlines(places, low, high, color=_STYLES[baseline]["color"])
    differences.axhline(0, color="black", linewidth=0.8)
    for axes, measure in ((scores, "Pair F1"), (differences, "IDGen's F1 less the baseline's, 95% interval")):
        axes.set_xticks(
            range(len(bands)), [f"{name}\n({band['positives']:,})" for name, band in bands.items()]
        )
        axes.set(xlabel="Training instances with the same points (positive test pairs)", ylabel=measure)


def _r(findings: Figures, muc: Axes, conll: Axes) -> None:
    _sweep(findings["curves"]["r"][FOCUS], "r", muc, conll)
    tuned = findings["systems"][FOCUS]["r"]
    conll.axvspan(min(tuned) - 0.004, max(tuned) + 0.004, color="#dddddd", label="Tuned in training")


def _min_support(findings: Figures, muc: Axes, conll: Axes) -> None:
    points = findings["curves"]["min_support"][FOCUS]
    _sweep(points, "min_support", muc, conll)
    for axes in (muc, conll):
        _log_ticks(axes, points, "{:g}")


def _learning_curve(findings: Figures, muc: Axes, conll: Axes) -> None:
    curves = findings["curves"]["training_share"]
    for system, points in curves.items():
        values = [point["value"] for point in points]
        muc.plot(values, [100 * point["muc"]["f1"] for point in points], **_STYLES[system])
        conll.plot(values, [100 * point["conll"] for point in points], **_STYLES[system])
    for axes, measure in ((muc, "MUC F1"), (conll, "CoNLL F1")):
        _log_ticks(axes, curves[FOCUS], "{:.0%}")
        axes.set(xlabel="Training documents that give instances", ylabel=measure)


def _sweep(points: Sequence[Figures], varied: str, muc: Axes, conll: Axes) -> None:
    values = [point["value"] for point in points]
    for name, style in (("Precision", ":"), ("Recall", "--"), ("F1", "o-")):
        scores = [100 * point["muc"][name.lower()] for point in points]
        muc.plot(values, scores, style, color=_STYLES[FOCUS]["color"], label=name)
    conll.plot(values, [100 * point["conll"] for point in points], "o-", color=_STYLES[FOCUS]["color"])
    muc.set(xlabel=varied, ylabel="MUC")
    conll.set(xlabel=varied, ylabel="CoNLL F1")


def _log_ticks(axes: Axes, points: Sequence[Figures], form: str) -> None:
    values = [point["value"] for point in points]
    axes.set_xscale("log")
    axes.set_xticks(values, [form.format(value) for value in values])
    axes.minorticks_off()


_PLOTS: dict[str, tuple[str, Callable[[Figures, Axes, Axes], None]]] = {
    "long-tail": ("pairs by how often training has seen them", _long_tail),
    "r": (f"r, for IDGen {FOCUS}", _r),
    "min-support": (f"min_support, for IDGen {FOCUS.partition('-')[2]}", _min_support),
    "learning-curve": ("learning curve", _learning_curve),
}
