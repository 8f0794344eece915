"""Agreement among one run's coders, their majority, and the pin patterns against references."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import combinations

from jumpscope.report.document import Cell
from jumpscope.scope.agreement.units import CODES, Unit
from jumpscope.scope.rewriting.study import Study
from jumpscope.stats import intervals
from jumpscope.stats.agreement import cohen_kappa, krippendorff_alpha
from jumpscope.stats.estimate import Estimate

Rows = Iterator[list[Cell]]
MAJORITY = "majority of the judges"


@dataclass(frozen=True)
class Panel:
    """The coders of one run, and what they coded."""

    label: str
    study: Study
    judges: tuple[str, ...]
    people: tuple[str, ...]
    units: list[Unit] = field(default_factory=list)

    @property
    def coders(self) -> tuple[str, ...]:
        return self.judges + self.people

    @property
    def items(self) -> list[str]:
        return [unit.item for unit in self.units]

    def column(self, coder: str, name: str) -> list[Hashable | None]:
        if coder == MAJORITY:
            return [unit.adjudicated(name, self.judges) for unit in self.units]
        return [unit.code(coder, name) for unit in self.units]


def kappas(panel: Panel) -> Rows:
    couples = list(combinations(panel.coders, 2))
    if len(panel.judges) > 2:
        couples += [(MAJORITY, person) for person in panel.people]
    for one, other in couples:
        for name in CODES:
            first, second = panel.column(one, name), panel.column(other, name)
            kappa = cohen_kappa(first, second, panel.items, seed=panel.study.seed)
            if kappa.n:
                alike = [
                    None if None in both else both[0] == both[1]
                    for both in zip(first, second, strict=True)
                ]
                yield [one, other, name, _rate(zip(panel.items, alike, strict=True)), kappa]


def alphas(panel: Panel) -> Rows:
    for name in CODES:
        units = [[unit.code(coder, name) for coder in panel.coders] for unit in panel.units]
        if (alpha := krippendorff_alpha(units, panel.items, seed=panel.study.seed)).n:
            yield [name, alpha]


def adjudicated(panel: Panel) -> Rows:
    """Over rewrites, as the scope report counts, and not over distinct ones."""
    if len(panel.judges) < 2:
        return
    cells = defaultdict(list)
    for unit in panel.units:
        for task in unit.tasks:
            cells[task.model, task.condition, task.direction].append(unit)
    for cell, units in cells.items():
        names = ("widened", "narrowed", "scope_ok", "equiv")
        yield [*cell, *(_by_majority(units, name) for name in names)]


def patterns_against_people(panel: Panel) -> Rows:
    for person in panel.people:
        read = [u for u in panel.units if None not in (u.pattern, u.code(person, "pin"))]
        for kind in ("pattern", "expanded") if read else ():
            pairs = [(u.item, getattr(u, kind), u.code(person, "pin")) for u in read]
            precision = _rate((item, bool(stated)) for item, hit, stated in pairs if hit)
            recall = _rate((item, hit) for item, hit, stated in pairs if stated)
            yield [
                person,
                "with synonyms" if kind == "expanded" else "as frozen",
                precision,
                recall,
            ]


def patterns_against_twins(panel: Panel) -> Rows:
    for key, (concrete, general, n) in panel.study.native.items():
        if key in panel.study.pairs:
            precision = intervals.binomial(general, general + concrete)
            yield [panel.study.pairs[key].title, precision, intervals.binomial(general, n)]


def _by_majority(units: list[Unit], name: str) -> Estimate:
    lost = Counter(
        "tied" if any(unit.code(coder, name) is not None for coder in unit.codes) else "uncoded"
        for unit in units
        if unit.adjudicated(name) is None
    )
    estimate = _rate((unit.item, unit.adjudicated(name)) for unit in units)
    return replace(estimate, lost=tuple(sorted(lost.items())))


def _rate(values: Iterable[tuple[str, bool | None]]) -> Estimate:
    return intervals.rate_by_cluster((item, value) for item, value in values if value is not None)
