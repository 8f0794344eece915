"""Choosing constraints that leave one class, in a way that does not depend on the solver."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

from jumpscope.category import Functor, broken_equation
from jumpscope.certify.constraints import Constraint
from jumpscope.certify.instance import Instance
from jumpscope.certify.solver import Search
from jumpscope.jump.shortcuts import changed_entries


def isolate(
    instance: Instance,
    target: Functor,
    statements: Sequence[Constraint],
    usable: Callable[[Constraint], bool] = lambda _: True,
    most: int = 1000,
    max_conflicts: int | None = None,
    trial_conflicts: int | None = None,
) -> list[Constraint] | None:
    """Statements that, with the instance's constraints, leave only the class of `target`.

    The result is what one would get by taking all the usable statements and dropping, from the last
    to the first, each that is redundant. So it rests only on yes-or-no questions, and the rivals
    that the solver happens to find change the time it takes and nothing else. It is None if all
    the statements leave a rival, or if more than `most` are needed. A question that takes
    more than `max_conflicts` raises `LimitError`. Until the rivals are first all excluded, the
    limit is `trial_conflicts` if given, so that a hopeless case is given up early.
    """
    rivals = _Rivals(instance, target, statements, usable, trial_conflicts or max_conflicts)
    needed: list[int] = []
    chosen: set[int] = set()
    if not rivals.exclude_all(chosen, needed, len(statements)):
        return None
    rivals.search.max_conflicts = max_conflicts
    while chosen:
        last = max(chosen)
        chosen.remove(last)
        if not rivals.exclude_all(chosen, needed, last):
            needed.append(last)
            if len(needed) > most:
                return None
    return [statements[index] for index in reversed(needed)]


class _Rival:
    def __init__(self, functor: Functor, statements: Sequence[Constraint]) -> None:
        self.functor, self.statements = functor, statements
        self.known: dict[int, bool] = {}

    def breaks(self, index: int) -> bool:
        if index not in self.known:
            self.known[index] = not self.statements[index].holds(self.functor)
        return self.known[index]


class _Rivals:
    def __init__(
        self,
        instance: Instance,
        target: Functor,
        statements: Sequence[Constraint],
        usable: Callable[[Constraint], bool],
        max_conflicts: int | None,
    ) -> None:
        self.instance, self.target, self._first_limit = instance, target, max_conflicts
        self.statements, self.usable = statements, usable
        self.met = [_Rival(functor, statements) for functor in _neighbours(instance, target)]

    @cached_property
    def search(self) -> Search:
        return Search(self.instance, max_conflicts=self._first_limit)

    def exclude_all(self, chosen: set[int], needed: list[int], limit: int) -> bool:
        """Add to `chosen` statements before `limit` until no rival is left, if that is possible."""
        for rival in self.met:
            excluded = any(map(rival.breaks, (*needed, *chosen)))
            if not (excluded or self._exclude(rival, chosen, limit)):
                return False
        while True:
            assumed = [self.statements[index] for index in (*needed, *sorted(chosen))]
            functor = self.search.find(assumed, [self.target])
            if functor is None:
                core = set(self.search.core(assumed))
                chosen &= {index for index in chosen if self.statements[index] in core}
                return True
            self.met.append(_Rival(functor, self.statements))
            if not self._exclude(self.met[-1], chosen, limit):
                return False

    def _exclude(self, rival: _Rival, chosen: set[int], limit: int) -> bool:
        for index in range(limit):
            if rival.breaks(index) and self.usable(self.statements[index]):
                chosen.add(index)
                return True
        return False


def _neighbours(instance: Instance, target: Functor) -> Iterator[Functor]:
    """Rivals one table entry away. They are the hardest to exclude, and cost no search."""
    form = instance.canonical_form(target)
    for other in changed_entries(instance, target):
        lawful = not broken_equation(instance.category, other)
        admissible = lawful and not instance.broken_constraints(other)
        if admissible and instance.canonical_form(other) != form:
            yield other
