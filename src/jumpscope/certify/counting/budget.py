"""The time and memory that one count may use."""

import math
import sys
import time

from jumpscope.errors import LimitError

DEFAULT_SECONDS = 600.0
MAX_BYTES = 2**31

_WORK_BETWEEN_CHECKS = 20_000


class Budget:
    """Every loop that can grow calls `spend`, which raises `LimitError` past either limit.

    `widest` is the length of the longest table, by which memory is judged from live allocations.
    """

    def __init__(self, deadline: float | None, widest: int) -> None:
        self.deadline = time.monotonic() + DEFAULT_SECONDS if deadline is None else deadline
        self.work = 0
        self._next_check: float = _WORK_BETWEEN_CHECKS
        self._spare_blocks = MAX_BYTES // (128 + 4 * widest)
        self._max_blocks: int | None = None

    def spend(self, work: int = 1) -> None:
        """Account for about `work` microseconds."""
        self.work += work
        if self.work >= self._next_check:
            self._check()

    def reserve(self, entries: int) -> None:
        """Account for a collection before it is built in one go."""
        self.work += entries
        if self.work >= self._next_check:
            self._check(entries)

    def lift(self) -> None:
        """End the limits, for work that is known to be small."""
        self._next_check = math.inf

    def _check(self, coming: int = 0) -> None:
        self._next_check = self.work + _WORK_BETWEEN_CHECKS
        if time.monotonic() > self.deadline:
            raise LimitError("the exact count ran out of time; allow more, or lower the bound")
        blocks = sys.getallocatedblocks()
        if self._max_blocks is None:
            self._max_blocks = blocks + self._spare_blocks
        if blocks + 2 * coming > self._max_blocks:
            raise LimitError(
                f"the exact count needs more than {MAX_BYTES >> 30} GB of memory; lower the bound"
            )
