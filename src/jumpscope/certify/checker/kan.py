"""Checking that given tables are Lan or Ran, straight from the definitions."""

from collections import defaultdict
from collections.abc import Iterator

from jumpscope.category import Category, Functor, Table
from jumpscope.certify.checker.schema import Rejected
from jumpscope.certify.clock import check_deadline
from jumpscope.certify.instance import Instance
from jumpscope.errors import LimitError

MAX_TERMS = 2_000_000


class _Terms:
    """All terms "element, then arrows", modulo the equations: a plain congruence closure."""

    def __init__(self, category: Category, start: Functor, deadline: float | None) -> None:
        self.category = category
        self.object: list[str] = []
        self.equal: list[int] = []
        self.next: list[dict[str, int]] = []
        self.start = {(x, i): self._new(x) for x, n in start.sizes.items() for i in range(n)}
        for arrow, table in start.tables.items():
            source, target = category.arrows[arrow]
            for i, value in enumerate(table):
                self.next[self.start[source, i]][arrow] = self.start[target, value]
        equations = defaultdict(list)
        for equation in category.equations:
            equations[equation.left.source].append(equation)
        for term, x in enumerate(self.object):  # the list grows until it is closed
            check_deadline(deadline)
            if self.equal[term] == term:
                for left, right in equations[x]:
                    self._identify(self.apply(term, *left.arrows), self.apply(term, *right.arrows))
                for arrow in category.outgoing[x]:
                    self.apply(term, arrow)

    def apply(self, term: int, *arrows: str) -> int:
        term = self._least(term)
        for arrow in arrows:
            if arrow not in self.next[term]:
                self.next[term][arrow] = self._new(self.category.arrows[arrow].target)
            term = self._least(self.next[term][arrow])
        return term

    def _new(self, x: str) -> int:
        if len(self.object) >= MAX_TERMS:
            raise LimitError(f"checking the Kan extensions takes more than {MAX_TERMS:,} terms")
        self.equal.append(len(self.object))
        self.object.append(x)
        self.next.append({})
        return self.equal[-1]

    def _least(self, term: int) -> int:
        while self.equal[term] != term:
            self.equal[term] = self.equal[self.equal[term]]
            term = self.equal[term]
        return term

    def _identify(self, first: int, second: int) -> None:
        pairs = [(first, second)]
        for pair in pairs:
            old, new = sorted(map(self._least, pair))
            if old != new:
                self.equal[new] = old
                pairs += [(self.next[old].setdefault(a, t), t) for a, t in self.next[new].items()]


def check_lan(instance: Instance, claimed: Functor, deadline: float | None) -> None:
    """An extension is Lan when evaluating terms in it is a bijection."""
    category = instance.category
    terms = _Terms(category, instance.given, deadline)
    value = {terms.apply(term): point for point, term in terms.start.items()}
    queue = list(value)
    for term in queue:
        x, element = value[term]
        for arrow in category.outgoing[x]:
            if (longer := terms.apply(term, arrow)) not in value:
                value[longer] = category.arrows[arrow].target, claimed.tables[arrow][element]
                queue.append(longer)
    if not len(value) == len(set(value.values())) == sum(claimed.sizes.values()):
        raise Rejected("the tables given as Lan are not the left Kan extension")


class Outlook:
    """The paths from every object to the observed ones. Ran is their matching families."""

    def __init__(self, instance: Instance, deadline: float | None) -> None:
        self.instance, self.deadline = instance, deadline
        category = instance.category
        terms = _Terms(
            category.opposite, Functor(dict.fromkeys(instance.observed, 1), {}), deadline
        )
        identity = {x: terms.start[x, 0] for x in instance.observed}
        self.end = {path: x for x, path in identity.items()}
        self.prolonged: dict[int, dict[str, int]] = {path: {} for path in self.end}
        for arrow in instance.data:
            source, target = category.arrows[arrow]
            self.prolonged[identity[source]][arrow] = terms.apply(identity[target], arrow)
        self.paths_from = defaultdict(list)
        self.steps = []  # (path, its first arrow, its rest), shorter paths first
        queue = list(self.end)
        for rest in queue:
            self.paths_from[terms.object[rest]].append(rest)
            for arrow in category.opposite.outgoing[terms.object[rest]]:
                if (path := terms.apply(rest, arrow)) not in self.end:
                    self.end[path] = self.end[rest]
                    after = self.prolonged[rest].items()
                    self.prolonged[path] = {d: terms.apply(longer, arrow) for d, longer in after}
                    self.steps.append((path, arrow, rest))
                    queue.append(path)
        for x, path in identity.items():
            if len(self._closure(path)) != len(self.paths_from[x]):
                raise Rejected(f"a path from {x} to an observed object has no data")

    def check_ran(self, claimed: Functor) -> None:
        """An extension is Ran when each matching family is seen by exactly one element."""
        roots = ((self.paths_from[x][0], claimed.sizes[x]) for x in self.instance.observed)
        table: dict[int, Table] = {path: tuple(range(size)) for path, size in roots}
        for path, arrow, rest in self.steps:
            table[path] = tuple(table[rest][value] for value in claimed.tables[arrow])
        for x in self.instance.hidden:
            size = claimed.sizes[x]
            if self.count_families(x, size + 1) != size or size != len(
                {tuple(table[path][i] for path in self.paths_from[x]) for i in range(size)}
            ):
                raise Rejected(f"the tables given as Ran are not the right Kan extension, at {x}")

    def count_families(self, x: str, most: int) -> int:
        return sum(1 for _ in zip(range(most), self._families(x), strict=False))

    def _families(self, x: str) -> Iterator[dict[int, int]]:
        stack: list[dict[int, int]] = [{}]
        while stack:
            check_deadline(self.deadline)
            family = stack.pop()
            path = next((path for path in self.paths_from[x] if path not in family), None)
            if path is None:
                yield family
                continue
            for value in range(len(self.instance.observed[self.end[path]])):
                if self._assign(larger := dict(family), path, value):
                    stack.append(larger)

    def _assign(self, family: dict[int, int], path: int, value: int) -> bool:
        forced = [(path, value)]
        for path, value in forced:
            if path not in family:
                family[path] = value
                after = self.prolonged[path].items()
                forced += [(longer, self.instance.data[d][value]) for d, longer in after]
            elif family[path] != value:
                return False
        return True

    def _closure(self, path: int) -> set[int]:
        seen, fresh = set(), {path}
        while fresh:
            seen |= fresh
            fresh = {longer for p in fresh for longer in self.prolonged[p].values()} - seen
        return seen
