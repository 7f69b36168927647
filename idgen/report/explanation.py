"""Explanations and corrections, for a terminal."""

from collections.abc import Iterator, Sequence
from textwrap import fill

from idgen.document import Mention
from idgen.explaining.records import Explanation, LearnedScore, TrainingInstance, Verdict
from idgen.report.terminal import printable
from idgen.resolution.folding import in_context, one_line
from idgen.teaching.corrections import Correction
from idgen.teaching.teacher import Change, Taught

_WIDTH = 100
_CANDIDATES, _CHANGES = 10, 40  # listed; JSON has them all
_MENTION_CHARACTERS = 50


def render_explanation(explanation: Explanation, text: str) -> str:
    sections = [_summary(explanation, text), _candidates(explanation)]
    if verdict := explanation.verdict:
        sections += [_outcome(verdict), _descent(verdict)]
        if verdict.learned:
            sections.append(_learned(verdict.learned))
        if verdict.instances:
            sections.append(_instances(verdict.instances))
    return printable("\n\n".join("\n".join(lines) for lines in sections) + "\n")


def render_corrections(corrections: Sequence[Correction]) -> str:
    replaced_by = {id: correction.id for correction in corrections for id in correction.replaces}
    lines = []
    for correction in corrections:
        notes = [correction.document]
        if correction.replaces:
            notes.append(f"replaces {', '.join(map(str, correction.replaces))}")
        if correction.id in replaced_by:
            notes.append(f"not in force: replaced by {replaced_by[correction.id]}")
        first, second = correction.antecedent, correction.anaphor
        sign = "=" if correction.corefer else "≠"
        lines.append(f'{correction.id:>3}  "{first.words}" {sign} "{second.words}"  ({"; ".join(notes)})')
        lines += [f"       {first}", f"       {second}"]
    return printable("".join(f"{line}\n" for line in lines))


def render_taught(taught: Taught) -> str:
    if not taught.corrections and not taught.changes:
        return printable(f"{taught.document.id}: nothing new to learn.\n")
    own = [change for change in taught.changes if change.taught]
    others = [change for change in taught.changes if not change.taught]
    lines = ["Links corrected:", *map(_change, own)] if own else []
    lines += ["Other links that changed:" if others else "No other link changed."]
    lines += [*map(_change, others[:_CHANGES]), *_more(len(others) - _CHANGES)]
    return render_corrections(taught.corrections) + printable("\n".join(lines) + "\n")


def _summary(explanation: Explanation, text: str) -> Iterator[str]:
    yield in_context(text, explanation.mention.span, 50)
    link = (
        f"refers back to {_named(explanation.antecedent)}" if explanation.antecedent else "has no antecedent"
    )
    chain = f', in the chain of "{explanation.entity}"' if explanation.entity else ""
    yield f"{_named(explanation.mention)} {link}{chain}."


def _candidates(explanation: Explanation) -> Iterator[str]:
    listed = explanation.candidates[:_CANDIDATES]
    if not listed and not explanation.pruned:
        yield "No mention comes before it."
        return
    yield f"Candidates (a link needs a confidence above {explanation.threshold:g})"
    width = max((len(_named(candidate.mention)) for candidate in listed), default=0)
    for candidate in listed:
        note = ", but in the same chain" if candidate.same_chain and candidate.outcome != "linked" else ""
        yield f"  {candidate.confidence:.3f}  {_named(candidate.mention):<{width}}  {candidate.outcome}{note}"
    yield from _more(len(explanation.candidates) - _CANDIDATES)
    if explanation.pruned:
        yield f"  {explanation.pruned} pruned by the learned scorer; --why-not explains any earlier mention"


def _outcome(verdict: Verdict) -> Iterator[str]:
    linked = verdict.outcome == "linked"
    yield f"Why {'' if linked else 'not '}{_named(verdict.antecedent)}?"
    sentences = [verdict.reason]
    if verdict.rule:
        sentences.append(f"The link's confidence is {verdict.confidence:.3f}.")
    if verdict.constraint and verdict.outcome != "overruled":
        sentences.append(f"A constraint also keeps them apart: {verdict.constraint}.")
    if verdict.same_chain and not linked:
        sentences.append("The two are in one chain all the same, through other links.")
    if verdict.outcome in ("pruned", "not a candidate", "not detected"):
        sentences.append("This is the descent that the pair would have had.")
    yield _paragraph(" ".join(sentences))


def _descent(verdict: Verdict) -> Iterator[str]:
    width = max(len(level.point) for level in verdict.levels)
    rows = [
        f"  {level.point:<{width}}  {level.instances:>9,.{0 if level.instances >= 10 else 1}f}"
        f"  {level.share:>8.1%}  {level.estimate:>8.3f}"
        for level in verdict.levels
    ]
    in_library = len(rows) - bool(verdict.corrections)
    yield f"{'Descent':<{width + 2}}  instances  positive  estimate"
    yield from rows[:in_library]
    yield _paragraph(f"Stopped: {verdict.stop}.")
    if verdict.corrections:
        yield rows[-1]
        ids = ", ".join(map(str, verdict.corrections))
        yield _paragraph(
            f"Retrieved from your corrections: {ids}. Against them, the estimate above counts as 1."
        )
    yield f"  Confidence by formula 5, with r = {verdict.r:.3g}: {verdict.formula}"


def _learned(learned: LearnedScore) -> Iterator[str]:
    yield "The first point is the band of a learned score"
    yield _paragraph(
        f"A trained scorer gave the pair {learned.pair:.3f}, and the antecedent's chain {learned.chain:.3f}. "
        "Besides the words themselves, these facts weighed most (log odds):"
    )
    yield from (f"  {influence.weight:+6.2f}  {influence.fact}" for influence in learned.influences)


def _instances(instances: Sequence[TrainingInstance]) -> Iterator[str]:
    yield "Training instances from the library's final set, the most similar first"
    for instance in instances:
        mentions = (instance.antecedent, instance.anaphor)
        pair = f" {'=' if instance.corefer else '≠'} ".join(f'"{mention.head}"' for mention in mentions)
        offsets = " and ".join(f"{mention.span[0]}-{mention.span[1]}" for mention in mentions)
        yield f"  {pair}  ({instance.corpus}, {instance.document}, {offsets})"
        yield from (f"      {mention.sentence}" for mention in mentions if mention.sentence)
    if not any(instance.anaphor.sentence for instance in instances):
        yield "  To see their sentences, give the corpus with --corpus."


def _change(change: Change) -> str:
    before, after = (_named(mention) if mention else "nothing" for mention in (change.before, change.after))
    return f"  {_named(change.mention)} now refers to {after} (before: {before})"


def _named(mention: Mention) -> str:
    words = one_line(mention.text)
    shown = words if len(words) <= _MENTION_CHARACTERS else f"{words[: _MENTION_CHARACTERS - 1]}…"
    return f'"{shown}" @{mention.start}-{mention.end}'


def _more(count: int) -> list[str]:
    return [f"  and {count} more"] if count > 0 else []


def _paragraph(text: str) -> str:
    return fill(text, _WIDTH, initial_indent="  ", subsequent_indent="  ")
