"""The round-trip report: how many chains have lost each thing by each hop."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from jumpscope.report.document import Block, Cell, Finding, Metric, Plot, Report, Section, Table
from jumpscope.runs.comparing import labelled
from jumpscope.runs.experiment import GradedRun
from jumpscope.scope.register.scoring import MIN_ITEMS
from jumpscope.scope.roundtrip.chains import KEPT, LOST, UNJUDGED, GradedChains, States
from jumpscope.scope.roundtrip.design import IDENTITY, ROUND_TRIP, Design, design_of
from jumpscope.stats import intervals
from jumpscope.stats.estimate import Estimate

METRICS = {
    "pin_lost": (ROUND_TRIP, "pin"),
    "framing_lost": (ROUND_TRIP, "framing"),
    "referent_lost": (ROUND_TRIP, "referent"),
    "identity_pin_lost": (IDENTITY, "pin"),
    "identity_framing_lost": (IDENTITY, "framing"),
    "identity_referent_lost": (IDENTITY, "referent"),
}
_COLUMNS = ("Model", "Condition", "Chain", "From", "Lost", "Judge")


class Line(NamedTuple):
    """A row of the tables."""

    model: str
    condition: str
    kind: str
    side: str
    what: str
    judge: str | None


class Record(NamedTuple):
    item: str
    pair: str  # its title
    start: str  # the framing's name
    states: States


Lines = dict[Line, list[Record]]


def report(runs: Sequence[GradedRun[GradedChains]]) -> Report:
    lines: Lines = {}
    metrics, paragraphs = [], []
    for run, labels in labelled(runs):
        design = design_of(run.setup)
        own, items = _collect(run.cases, labels)
        lines |= own
        metrics += [metric for label in labels.values() for metric in _metrics(design, label, own)]
        paragraphs.append(_methods(design, items))
    sections = [
        Section("Reading these figures", list(_cautions(runs))),
        Section("Hop by hop", [*_plots(lines), _by_hop(lines), _by_pair(lines)]),
    ]
    return Report("Round trips", metrics, sections, "\n\n".join(paragraphs))


def lost_by(records: Iterable[Record], hop: int | None = None) -> Estimate:
    """The share of chains that have lost it at some hop up to this one, or up to the last.

    A chain counts only if all those hops are known: counting early losses alone would inflate it.
    """
    trials = []
    unknown: Counter[str] = Counter()
    for record in records:
        states = [state for state in record.states[:hop] if state]
        if reason := next((state for state in states if state not in (KEPT, LOST)), None):
            unknown[reason] += 1
        elif states:
            trials.append((record.item, LOST in states))
    return replace(intervals.rate_by_cluster(trials), lost=tuple(sorted(unknown.items())))


def _collect(cases: Iterable[GradedChains], labels: dict[str, str]) -> tuple[Lines, int]:
    lines: Lines = defaultdict(list)
    items = 0
    for case in cases:
        items += 1
        for route in case.chains:
            start = (case.pair.b if route.is_at_b(0) else case.pair.a).name
            for judge in (None, *(judge.model for judge in case.design.judges)):
                for what, states in case.states(route, judge).items():
                    line = Line(labels[route.model], *route[1:4], what, judge)
                    lines[line].append(Record(case.item.id, case.pair.title, start, states))
    return _in_order(lines), items


def _in_order(lines: Lines) -> Lines:
    """Not every item has every line, so the order in which they were met is no order."""
    groups = list(dict.fromkeys(line[:4] for line in lines))
    order = sorted(lines, key=lambda x: (groups.index(x[:4]), bool(x.judge), x.what != "pin"))
    return {line: lines[line] for line in order}


def _metrics(design: Design, label: str, lines: Lines) -> Iterator[Metric]:
    first, judge = next(iter(design.conditions)), next((j.model for j in design.judges), None)
    for name, (kind, what) in METRICS.items():
        by = None if what in UNJUDGED else judge
        sides = (lines.get(Line(label, first, kind, side, what, by), []) for side in "ab")
        title = f"{kind.capitalize()} chains that lose the {what}"
        yield Metric(label, name, lost_by(chain(*sides)), title)


def _plots(lines: Lines) -> Iterator[Block]:
    for what in ("pin", "framing", "referent"):
        series = {
            ", ".join(filter(None, (*line[:2], f"{line.kind} from {line.side}", line.judge))): {
                str(hop): lost_by(own, hop) for hop in range(1, len(own[0].states) + 1)
            }
            for line, own in lines.items()
            if line.what == what
        }
        if any(point.n for points in series.values() for point in points.values()):
            title = f"Chains that have lost the {what}"
            yield Plot(f"{what}_plot", title, "By hop", "Share of chains", series, "lines")


def _by_hop(lines: Lines) -> Table:
    hops = range(1, max((len(own[0].states) for own in lines.values()), default=0) + 1)
    rows: list[list[Cell]] = [
        [*line, *(lost_by(own, hop) if hop <= len(own[0].states) else None for hop in hops)]
        for line, own in lines.items()
    ]
    return Table(
        "by_hop",
        "Chains that have lost it by each hop",
        (*_COLUMNS, *(f"By hop {hop}" for hop in hops)),
        rows,
        "A chain starts from side a or b of its pair; in a vertical pair, a is the concrete one. "
        "Pin: a hop into the general framing does not state it. Framing: C_auto is under one "
        "half, and the target's terms do not outweigh the other's. "
        "Referent, content and scope are the judge's, against the chain's first statement. "
        "A loss counts even if a later hop mends it. A chain that broke off, or lacks a code, is "
        "left out from that hop on.",
        headline=True,
    )


def _by_pair(lines: Lines) -> Table:
    rows: list[list[Cell]] = []
    for line, own in lines.items():
        parts = defaultdict(list)
        for record in own:
            parts[record.pair, record.start].append(record)
        rows += [[*line, *place, lost_by(part), _last(part)] for place, part in parts.items()]
    columns = (*_COLUMNS, "Pair", "Start", "At some hop", "At the end")
    note = "The end is the last hop at which it is measured."
    return Table("by_pair", "The same by pair", columns, rows, note)


def _last(records: Iterable[Record]) -> Estimate:
    return lost_by(r._replace(states=tuple(filter(None, r.states))[-1:]) for r in records)


def _cautions(runs: Sequence[GradedRun[GradedChains]]) -> Iterator[Finding]:
    designs = [design_of(run.setup) for run in runs]
    if any(model.startswith("baseline/") for design in designs for model in design.models):
        yield Finding("A baseline is a fixed rule and not a model.")
    if not all(design.judges for design in designs):
        yield Finding("Referent, content and scope need a judge: run again with --judge MODEL.")
    yield Finding(
        f"The framing is read by a classifier, which needs {MIN_ITEMS} items of a pair in the "
        "corpus and can be wrong. Items whose own statements it misreads are left out."
    )


def _methods(design: Design, items: int) -> str:
    credit = f" ({design.credit})" if design.credit else ""
    judges = ", ".join(judge.model for judge in design.judges)
    judged = f" Each hop was coded against its chain's first statement by {judges}, blind."
    return (
        f"We started {' and '.join(design.kinds)} chains of {design.hops} hops from both sides of "
        f"{items} items of the corpus {design.corpus}{credit}, k = {design.samples}. Each hop was "
        f"a request of its own to {', '.join(design.models)} under condition "
        f"{', '.join(design.conditions)}, at temperature {design.sampling.temperature:g}, and saw "
        "only the previous hop's reply. The pin was read by jumpscope's detector, and the framing "
        f"by C_auto and the vocabulary.{judged * bool(judges)} Rates have 95% "
        "Clopper–Pearson intervals at the effective sample size, clustered by item."
    )
