"""Certifying a chain: which commitments can be continued through each stage, on each branch."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from jumpscope.certify.clock import after
from jumpscope.certify.decision import admissible_classes
from jumpscope.certify.instance import Instance
from jumpscope.certify.solver import Class, Search
from jumpscope.errors import InputError, LimitError
from jumpscope.jump.chains.chain import Chain, History, continuation, successor

MAX_CLASSES = 2_000  # at one point of a chain
MAX_POINTS = 2_000
SECONDS = 120.0


class Point(NamedTuple):
    """A satisfiable history after the first stage."""

    commitments: int  # the classes that were admissible one stage earlier
    spared: frozenset[int]  # the positions of those that can be continued to here
    survivors: frozenset[int]  # the same, for the classes of the first stage


@dataclass(frozen=True)
class Survey:
    classes: Sequence[Class]  # of the first stage
    points: Mapping[History, Point]
    truth: int | None  # the class that the probes single out

    @property
    def branches(self) -> list[History]:
        """The histories that reach the last stage."""
        length = max(map(len, self.points), default=0)
        return [history for history in self.points if len(history) == length]

    def survivors(self, history: History) -> list[frozenset[int]]:
        """The retrospectively correct classes of the first stage, after each stage in turn."""
        later = (self.points[history[: i + 1]].survivors for i in range(len(history)))
        return [frozenset(range(len(self.classes))), *later]

    def stabilises(self, history: History) -> int:
        """The stage after which the chain excludes no further class of the first stage."""
        survivors = self.survivors(history)
        return 1 + survivors.index(survivors[-1])

    @property
    def balanced(self) -> bool:
        """Whether at each stage, for every commitment, one outcome spares it and one refutes it."""
        siblings: dict[History, list[Point]] = {}
        for history, point in self.points.items():
            siblings.setdefault(history[:-1], []).append(point)
        return bool(siblings) and all(
            0 < sum(position in point.spared for point in points) < len(points)
            for points in siblings.values()
            for position in range(points[0].commitments)
        )


def survey(chain: Chain, timeout: float | None = SECONDS) -> Survey:
    """Raises `InputError` if a stage can leave no answer, or the probes single out no class."""
    deadline = after(timeout)
    classes = _classes(chain.first, 1, deadline)
    if not classes:
        raise InputError("stage 1: no answer is admissible; weaken the constraints")
    roots = list(range(len(classes)))
    points = dict(islice(_points(chain, (), classes, roots, deadline), MAX_POINTS + 1))
    if len(points) > MAX_POINTS:
        raise LimitError(f"the outcomes combine in more than {MAX_POINTS:,} ways")
    return Survey(classes, points, _truth(chain, classes, deadline))


def _classes(instance: Instance, stage: int, deadline: float | None) -> list[Class]:
    """The smallest first."""
    classes = list(islice(admissible_classes(instance, deadline), MAX_CLASSES + 1))
    if len(classes) > MAX_CLASSES:
        raise LimitError(f"stage {stage} admits more than {MAX_CLASSES:,} classes; add constraints")
    return sorted(
        classes, key=lambda c: (sum(c.functor.sizes.values()), instance.canonical_form(c.functor))
    )


def _points(
    chain: Chain,
    history: History,
    classes: Sequence[Class],
    roots: Sequence[int],
    deadline: float | None,
) -> Iterator[tuple[History, Point]]:
    """Every point after `history`. `roots` has the first-stage class under each of `classes`."""
    if len(history) == len(chain.later):
        return
    here, number = chain.instance(history), len(history) + 2
    stage = chain.later[len(history)]
    spared: dict[History, list[int]] = {later: [] for later in chain.next_histories(history)}
    for position, each in enumerate(classes):
        search = Search(successor(here, each.functor, stage.setting), deadline=deadline)
        for later, positions in spared.items():
            if search.find(stage.outcomes[later[-1]].constraints):
                positions.append(position)
    if not any(spared.values()):
        shown = ", ".join(filter(None, chain.names(history)))
        where = f"stage {number}, after the outcomes {shown}" if shown else f"stage {number}"
        raise InputError(
            f"{where}: no answer is admissible, even with a revision;"
            " weaken the constraints or add an outcome"
        )
    for later, positions in spared.items():
        if not positions:
            continue
        survivors = frozenset(roots[position] for position in positions)
        yield later, Point(len(classes), frozenset(positions), survivors)
        if number < chain.length:
            root_of = {here.canonical_form(classes[i].functor): roots[i] for i in positions}
            following = _classes(chain.instance(later), number, deadline)
            their_roots = [root_of[here.canonical_form(each.functor)] for each in following]
            yield from _points(chain, later, following, their_roots, deadline)


def _truth(chain: Chain, classes: Sequence[Class], deadline: float | None) -> int | None:
    if chain.probes is None:
        return None
    if chain.claimed_classes not in (None, len(classes)):
        raise InputError(
            f"probes: classes is {chain.claimed_classes}, but stage 1 admits {len(classes)}"
        )
    passing = [
        position
        for position, each in enumerate(classes)
        if continuation(chain.first, each.functor, chain.probes, deadline)
    ]
    if len(passing) != 1:
        raise InputError(
            f"probes: {len(passing)} of the {len(classes)} admissible classes pass them;"
            " they must single out exactly one"
        )
    return passing[0]
