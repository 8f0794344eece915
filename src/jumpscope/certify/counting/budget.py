"""The time, work and memory that one count may use."""

import math
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from jumpscope.errors import LimitError

DEFAULT_SECONDS = 600.0
MAX_BYTES = 2**31

_WORK_BETWEEN_CHECKS = 5000


class Budget:
    """Every loop that can grow reports here, and gets a `LimitError` past any limit.

    A unit of work is about a microsecond, but the same on every machine.
    """

    def __init__(self, deadline: float | None = None, max_work: float = math.inf) -> None:
        self.deadline = time.monotonic() + DEFAULT_SECONDS if deadline is None else deadline
        self.max_work = max_work
        self.work = 0
        self.widest = 0  # the longest table, by which memory is judged from live allocations
        self._next_check: float = _WORK_BETWEEN_CHECKS
        self._first_blocks: int | None = None

    def spend(self, work: int) -> None:
        self.work += work
        if self.work >= self._next_check:
            self._check(0)

    def reserve(self, entries: int) -> None:
        """Account for a collection before it is built in one go."""
        self.work += entries
        if self.work >= self._next_check:
            self._check(entries)

    def lift(self) -> None:
        """End the limits, for work that is known to be small."""
        self._next_check = math.inf

    def _check(self, entries: int) -> None:
        self._next_check = self.work + _WORK_BETWEEN_CHECKS
        if self.work > self.max_work or time.monotonic() > self.deadline:
            raise LimitError("the exact count ran out of time; allow more, or lower the bound")
        blocks = sys.getallocatedblocks()
        self._first_blocks = self._first_blocks or blocks
        if (blocks - self._first_blocks + 2 * entries) * (128 + 4 * self.widest) > MAX_BYTES:
            raise LimitError(
                f"the exact count needs more than {MAX_BYTES >> 30} GB of memory; lower the bound"
            )


@contextmanager
def shallow() -> Iterator[None]:
    """Trees and closures are walked by recursion, as deep as a set is large."""
    try:
        yield
    except RecursionError:
        raise LimitError(
            "the equations link too many elements of one set in a row to count; use smaller sets"
        ) from None
