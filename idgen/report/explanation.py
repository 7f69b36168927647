"""Explanations and corrections, for a terminal."""

from collections.abc import Iterator, Sequence
from textwrap import fill

from idgen.document import Mention
from idgen.english.wordlists import PRONOUNS
from idgen.explaining.records import Explanation, LearnedScore, TrainingInstance, Verdict
from idgen.report.phrases import DESCENT_KEY, summed_up, votes_sentence
from idgen.report.terminal import printable
from idgen.resolution.folding import in_context, one_line
from idgen.teaching.corrections import Correction
from idgen.teaching.teacher import Change, Taught

_WIDTH = 100
_CANDIDATES, _CHANGES = 10, 40  # listed; JSON has them all
_MENTION_CHARACTERS = 50


def render_explanation(explanation: Explanation, text: str) -> str:
    """Plain words first, then examples, then the calculation."""
    verdict = explanation.verdict
    sections = [_summary(explanation, text)]
    sections += [_outcome(verdict)] if verdict else []
    sections += [_instances(verdict.instances)] if verdict and verdict.instances else []
    sections += [_candidates(explanation)]
    sections += [_learned(verdict.learned)] if verdict and verdict.learned and not verdict.rule else []
    sections += [_descent(verdict)] if verdict else []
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
    mention, antecedent = _named(explanation.mention), explanation.antecedent
    if not explanation.entity:
        yield f"{mention} has no antecedent, and nothing refers back to it."
        return
    name, kind = one_line(explanation.entity), explanation.entity_type
    is_pronoun = name.lower() in PRONOUNS and not name[1:].isupper()  # "US" is a name
    entity = ("never named" if is_pronoun else name) + (f" ({kind})" if kind else "")
    if explanation.parts:
        entity = f"a group, made up of {' + '.join(map(one_line, explanation.parts))}"
    link = f"It is linked through {_named(antecedent)}." if antecedent else "It has no antecedent."
    yield f"{mention} is {entity}. {link}"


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
    sentences = [verdict.reason, votes_sentence(verdict)]
    if verdict.constraint and verdict.outcome != "overruled":
        sentences.append(f"A constraint also keeps them apart: {verdict.constraint}.")
    if verdict.same_chain and not linked:
        sentences.append("The two are in one chain all the same, through other links.")
    if verdict.outcome in ("pruned", "not a candidate", "not detected"):
        sentences.append("What follows is how the pair would have been judged.")
    if record := verdict.track_record:
        rate = f"{record.right / record.cases:.0%}"
        rate = "over 99%" if rate == "100%" and record.right < record.cases else rate
        yield _paragraph(f"Links like this were right {rate} of the time, over {record.cases:,} {record.of}.")
    yield _paragraph(" ".join(filter(None, sentences)))
    yield from (f"  {'+' if fact.weight > 0 else '-'} {fact.fact}" for fact in verdict.facts)
    if rival := verdict.runner_up:
        barred = f", ruled out: {rival.constraint}" if rival.constraint else ""
        scores = f"{rival.confidence:.2f}" + ("" if verdict.rule else f" against {verdict.confidence:.2f}")
        yield _paragraph(f"Runner-up: {one_line(rival.entity)} ({scores}){barred}.")
    elif linked and not verdict.rule:
        yield "  No other entity came close."


def _descent(verdict: Verdict) -> Iterator[str]:
    title = "Descent, which did not decide" if verdict.rule else "Descent"
    width = max(len(title), *(len(level.point) for level in verdict.levels))
    yield f"{title:<{width + 2}}  instances  positive  estimate"
    for level in verdict.levels:
        yield (
            f"  {level.point:<{width}}  {level.instances:>9,.{0 if level.instances >= 10 else 1}f}"
            f"  {level.share:>8.1%}  {level.estimate:>8.3f}"
        )
    yield _paragraph(f"Stopped: {verdict.stop}.")
    yield f"  Confidence by formula 5, with r = {verdict.r:.3g}: {verdict.formula}"
    yield _paragraph(f"Key: {DESCENT_KEY}")


def _learned(learned: LearnedScore) -> Iterator[str]:
    yield f"The learned score is {learned.chain:.3f} for the entity, and {learned.pair:.3f} for the pair"
    for title, facts in (
        ("The entity scorer's terms, in log odds:", summed_up(learned.terms)),
        ("What the pair scorer's log odds lose without each point:", learned.influences),
    ):
        yield from [f"  {title}"] if facts else []
        yield from (f"  {influence.weight:+6.2f}  {influence.fact}" for influence in facts)


def _instances(instances: Sequence[TrainingInstance]) -> Iterator[str]:
    yield "The most similar labelled pairs (= one entity, ≠ two)"
    for instance in instances:
        mentions, sign = (instance.antecedent, instance.anaphor), "=" if instance.corefer else "≠"
        if instance.passage:
            words = "{}[{}]{}[{}]{}".format(*instance.passage)
        else:
            words = " and ".join(mention.sentence or f'"{mention.head}"' for mention in mentions)
        offsets = " and ".join(f"{mention.span[0]}-{mention.span[1]}" for mention in mentions)
        yield fill(words, _WIDTH, initial_indent=f"  {sign} ", subsequent_indent="    ")
        yield f"      ({instance.corpus}, {instance.document}, {offsets})"
    if not all(instance.anaphor.sentence for instance in instances):
        yield "  Some documents were not found. To read them, give their corpus with --corpus."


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
