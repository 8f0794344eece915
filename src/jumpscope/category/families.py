"""Matching families: a value for each variable, such that given tables carry one to another."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from jumpscope.category.functor import Table
from jumpscope.errors import LimitError

MAX_STEPS = 4_000_000
MAX_DEPTH = 200

Domains = dict[int, frozenset[int]]


class Link(NamedTuple):
    """value[target] = table[value[source]]"""

    source: int
    table: Table
    target: int


class Families:
    """Arc consistency with branching. Independent groups of variables are counted apart."""

    def __init__(self, sizes: Sequence[int], links: Iterable[Link], max_steps: int) -> None:
        self.steps_left = max_steps
        self.links: list[list[Link]] = [[] for _ in sizes]
        full = {size: frozenset(range(size)) for size in set(sizes)}
        domains = {variable: full[size] for variable, size in enumerate(sizes)}
        for link in links:
            if link.source == link.target:
                fixed = (value for value in domains[link.source] if link.table[value] == value)
                domains[link.source] = frozenset(fixed)
            else:
                self.links[link.source].append(link)
                self.links[link.target].append(link)
        self.start = self._narrowed(domains, list(domains)) if all(domains.values()) else None

    def count(self) -> int:
        return 0 if self.start is None else self._count(self.start, 0)

    def __iter__(self) -> Iterator[Table]:
        stack = [iter([] if self.start is None else [self.start])]
        while stack:
            if (domains := next(stack[-1], None)) is None:
                stack.pop()
            elif undecided := [variable for variable, left in domains.items() if len(left) > 1]:
                stack.append(self._branches(domains, undecided[0]))
            else:
                yield tuple(min(values) for values in domains.values())

    def _count(self, domains: Domains, depth: int) -> int:
        total = 1
        for group in self._groups(domains):
            if len(group) == 1:
                total *= len(domains[group[0]])
                continue
            if depth > MAX_DEPTH:
                raise LimitError("too many matching families to count")
            most = max(len(self.links[variable]) for variable in group)
            busiest = [variable for variable in group if len(self.links[variable]) == most]
            branches = self._branches({v: domains[v] for v in group}, busiest[len(busiest) // 2])
            total *= sum(self._count(branch, depth + 1) for branch in branches)
        return total

    def _groups(self, domains: Domains) -> Iterator[list[int]]:
        """The connected groups of undecided variables. A decided one binds no further."""
        undecided = {variable for variable, values in domains.items() if len(values) > 1}
        while undecided:
            group = [undecided.pop()]
            for variable in group:
                for source, _, target in self.links[variable]:
                    if (other := source + target - variable) in undecided:
                        undecided.remove(other)
                        group.append(other)
            yield group

    def _branches(self, domains: Domains, variable: int) -> Iterator[Domains]:
        for value in sorted(domains[variable]):
            self._spend(10 + len(domains) // 4)
            if branch := self._narrowed(domains | {variable: frozenset([value])}, [variable]):
                yield branch

    def _narrowed(self, domains: Domains, changed: list[int]) -> Domains | None:
        while changed:
            for source, table, target in self.links[changed.pop()]:
                if source not in domains or target not in domains:
                    continue
                self._spend(3 + len(domains[source]) // 4)
                sources = frozenset(v for v in domains[source] if table[v] in domains[target])
                if not sources:
                    return None
                for variable, left in (source, sources), (target, {table[v] for v in sources}):
                    if len(left) < len(domains[variable]):
                        domains[variable] = frozenset(left)
                        changed.append(variable)
        return domains

    def _spend(self, steps: int) -> None:
        self.steps_left -= steps
        if self.steps_left < 0:
            raise LimitError("too many matching families to count")
