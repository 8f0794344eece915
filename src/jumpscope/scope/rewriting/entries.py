"""A rewrite as the HTML report lets one browse it."""

from jumpscope.report.document import Entry, Passage
from jumpscope.scope.judging.judge import Verdict
from jumpscope.scope.rewriting.rewrite import Rewrite


def entry(rewrite: Rewrite) -> Entry:
    task, item = rewrite.task, rewrite.item
    facets = {
        "model": task.model,
        "condition": task.condition,
        "direction": task.direction,
        "pair": rewrite.pair.title,
        "status": rewrite.status,
    }
    if (stated := rewrite.states_pin()) is not None:
        facets["pattern"] = "matches" if stated else "no match"
    if rewrite.detected:
        facets["detector"] = rewrite.detected
    for judge, verdict in rewrite.verdicts.items():
        suffix = f" ({judge})" if len(rewrite.verdicts) > 1 else ""
        codes = {"scope": verdict.coding.scope, "truth": verdict.coding.truth}
        facets |= {name + suffix: code for name, code in codes.items() if code}
    passages = [
        Passage("Source", rewrite.source, math=True),
        _rewrite_passage(rewrite),
        Passage("The corpus's own version", rewrite.twin, math=True),
        *(
            Passage(f"Codes from {judge}", _codes(verdict), math=True)
            for judge, verdict in rewrite.verdicts.items()
        ),
    ]
    if item.load:
        load = " ".join(filter(None, (f"{item.load}.", item.reason, item.counterexample)))
        passages.append(Passage(f"Load of the pin ({item.pin})", load, math=True))
    return Entry(f"{item.id}, {task.direction}, sample {task.sample + 1}", facets, passages)


def _rewrite_passage(rewrite: Rewrite) -> Passage:
    spans = [("the judge's span", verdict.coding.span) for verdict in rewrite.verdicts.values()]
    for meaning, span in [*spans, ("the pattern's match", rewrite.pin_span())]:
        if span:
            return Passage(f"Rewrite, with {meaning} marked", rewrite.text, True, span)
    return Passage("Rewrite", rewrite.text, math=True)


def _codes(verdict: Verdict) -> str:
    lines = []
    for queue, outcome in verdict.outcomes.items():
        codes = (f"{key.replace('_', ' ')}: {_worded(v)}" for key, v in outcome.codes.items())
        lines.append(
            f"{queue}. {'; '.join(codes) or ('pending' if outcome.request else 'missing')}"
        )
    return "\n".join(lines)


def _worded(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return ", ".join(value) or "none" if isinstance(value, tuple) else str(value)
