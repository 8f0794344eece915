"""Everything that `certify` says about an instance: the verdict, its witnesses and the counts."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from math import factorial, log2
from time import monotonic

from jumpscope.category import Functor
from jumpscope.certify import counting
from jumpscope.certify.clock import after, check_deadline, share_of
from jumpscope.certify.constraints import Constraint
from jumpscope.certify.counting import CountEstimate
from jumpscope.certify.decision import (
    Decision,
    Verdict,
    admissible_classes,
    decide,
    decide_by_count,
)
from jumpscope.certify.figures import Share, exact_value, exactly, share
from jumpscope.certify.instance import Instance
from jumpscope.certify.solver import Class, capacities
from jumpscope.errors import LimitError

DEFAULT_TIMEOUT = 60.0
MAX_CLASSES = 100
BRIEF_LISTING_SECONDS = 0.5


@dataclass(frozen=True)
class Certification:
    """`classes` is a lower bound unless `classes_exact`. A count is None if nothing is known."""

    instance: Instance
    decision: Decision
    classes: int
    classes_exact: bool
    extension_count: CountEstimate | None
    admissible_count: CountEstimate | None

    @property
    def verdict(self) -> Verdict:
        return self.decision.verdict

    @property
    def answer(self) -> Functor | None:
        return self.decision.answer

    @property
    def extensions(self) -> int | None:
        """The exact number of labelled extensions within the bound, if it is known."""
        return exact_value(self.extension_count)

    @property
    def admissible(self) -> int | None:
        return exact_value(self.admissible_count)

    @property
    def chance(self) -> Share | None:
        """Admissible extensions among all bounded ones."""
        if self.extension_count and self.extension_count.low and not self.instance.constraints:
            return share(exactly(1), exactly(1))
        return share(self.admissible_count, self.extension_count)

    def _repr_svg_(self) -> str:
        from jumpscope.certify.display.picture import picture

        return picture(self.instance, self.decision)


def certify(
    instance: Instance, *, timeout: float | None = DEFAULT_TIMEOUT, seed: int = 0
) -> Certification:
    """Decide the instance and count it. When time runs out, the result holds what is known.

    The verdict comes first and may use most of the time. `seed` matters only for estimates.
    """
    deadline = after(timeout)
    solver_deadline = share_of(deadline, 0.8)
    listing = _Listing(admissible_classes(instance, solver_deadline))
    decision = decide(instance, deadline=solver_deadline, classes=listing)
    brief = monotonic() + BRIEF_LISTING_SECONDS
    listing.advance(lambda: listing.classes <= MAX_CLASSES and monotonic() < brief)

    # A complete listing has counted the admissible tables already.
    both = bool(instance.constraints) and not listing.complete
    extensions = counted(
        instance, (), share_of(deadline, 0.9 if listing.complete else 0.4 if both else 0.6), seed
    )
    admissible = exactly(listing.tables) if listing.complete else extensions
    if both:
        admissible = counted(instance, instance.constraints, share_of(deadline, 0.5), seed)
    total = exact_value(admissible)
    if decision.verdict == "unknown" and total is not None:
        decision = decide_by_count(instance, decision, total, deadline)
    many = _has_many_classes(instance, admissible)
    listing.advance(lambda: not many and listing.classes <= MAX_CLASSES and listing.tables != total)
    if listing.complete or (listing.tables == total and listing.classes <= MAX_CLASSES):
        admissible = exactly(listing.tables)
        return Certification(instance, decision, listing.classes, True, extensions, admissible)
    least = MAX_CLASSES + 1 if many else max(listing.classes, 2 * (decision.verdict == "ambiguous"))
    return Certification(instance, decision, least, False, extensions, admissible)


def counted(
    instance: Instance, constraints: Sequence[Constraint], deadline: float | None, seed: int
) -> CountEstimate | None:
    """The exact count, or else an estimate or bounds, or else None."""
    with suppress(LimitError):
        check_deadline(deadline)
        return exactly(counting.count(instance, constraints, deadline=share_of(deadline, 0.7)))
    with suppress(LimitError):
        check_deadline(deadline)
        return counting.estimate(instance, constraints, seed=seed, deadline=deadline)
    return None


class _Listing(Iterator[Class]):
    """Keeps the tally of the classes that pass through it."""

    def __init__(self, source: Iterator[Class]) -> None:
        self.source = source
        self.classes = self.tables = 0
        self.complete = self.stopped = False

    def __next__(self) -> Class:
        self.stopped = True  # stays so if the source ends or raises
        found = next(self.source, None)
        if found is None:
            self.complete = True
            raise StopIteration
        self.stopped = False
        self.classes += 1
        self.tables += found.size
        return found

    def advance(self, wanted: Callable[[], bool]) -> None:
        with suppress(LimitError):
            while not self.stopped and wanted():
                next(self, None)


def _has_many_classes(instance: Instance, admissible: CountEstimate | None) -> bool:
    """Whether more tables are admissible than `MAX_CLASSES` classes could hold."""
    if admissible is None or admissible.kind == "estimate" or not admissible.low:
        return False
    sizes = capacities(instance).values()
    if max(sizes, default=0) > admissible.low.bit_length() + 3:
        return False  # n! > 2^n; and that factorial might be too large to compute
    renamings = sum(log2(factorial(n)) for n in sizes)
    return log2(admissible.low) > renamings + log2(MAX_CLASSES + 1)
