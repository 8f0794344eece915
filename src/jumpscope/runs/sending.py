"""Sending a store's pending requests: concurrency, backing off, the token cap, and stopping."""

import asyncio
import logging
import random
import sqlite3
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from jumpscope.runs.messages import Reply, uncounted_tokens
from jumpscope.runs.models.cast import Callee
from jumpscope.runs.models.failures import CallFailed, Cause
from jumpscope.runs.models.function import Function
from jumpscope.runs.store import Pending, Store, Usage

log = logging.getLogger("jumpscope")

TRIES: dict[Cause, int] = {"throttled": 9, "faulty": 7, "unreachable": 5, "silent": 2}
FIRST_WAIT = 0.5
LONGEST_BACKOFF = 30.0
LONGEST_RETRY_AFTER = 900.0
QUIET_WAIT = 10.0  # a longer one is announced
# A model is left alone after this many requests in a row are given up, or one for each worker.
GIVE_UPS_IN_A_ROW = 4


@dataclass
class Line:
    """How one model's calls are going."""

    callee: Callee
    workers: int
    answered: int  # in the folder, by now
    resumed: bool
    give_ups_in_a_row: int = 0
    quiet_until: float = 0.0
    failure: CallFailed | None = None
    given_up: set[str] = field(default_factory=set)

    @property
    def down(self) -> bool:
        return self.give_ups_in_a_row >= max(GIVE_UPS_IN_A_ROW, self.workers)


class Sender:
    def __init__(
        self,
        store: Store,
        callees: Sequence[Callee],
        concurrency: int,
        token_cap: int | None,
        on_answer: Callable[[int], None],
    ) -> None:
        self.store = store
        usage = store.usage()
        self.lines = [
            Line(
                callee,
                1 if isinstance(callee, Function) and not callee.parallel else concurrency,
                usage.get(callee.model, Usage()).answered,
                callee.model in usage,
            )
            for callee in callees
        ]
        self.token_cap = token_cap
        self.on_answer = on_answer
        self.tokens = sum(u.input_tokens + u.output_tokens for u in usage.values())
        self.tokens += sum(store.uncounted_tokens(callee.model) for callee in callees)
        self.reserved = 0  # the most that the calls in flight could still use
        self.slots = asyncio.Semaphore(concurrency)
        self.landed = asyncio.Condition()
        self.stopping = asyncio.Event()
        self.unsaved: dict[str, Reply] = {}
        self.storage_error: sqlite3.Error | None = None

    @property
    def capped(self) -> bool:
        return self.token_cap is not None and self.tokens >= self.token_cap

    async def send_pending(self) -> bool:
        """Offer each pending request to its model. True if any was answered."""
        before = sum(line.answered for line in self.lines)
        workers = []
        for line in self.lines:
            # In the planned order, a stretch that always fails would stop every resumption.
            queue = self.store.pending(line.callee.model, shuffled=line.resumed)
            workers += [self._work(line, queue) for _ in range(line.workers)]
        await asyncio.gather(*workers)
        return sum(line.answered for line in self.lines) > before

    async def _work(self, line: Line, queue: Iterator[Pending]) -> None:
        while not (self.stopping.is_set() or line.down) and (pending := next(queue, None)):
            if pending.id in line.given_up:
                continue
            try:
                await self._persist(line, pending)
            except CallFailed as failure:
                if not line.given_up and failure.cause != "fatal":
                    log.warning("%s: a request failed: %s", line.callee.model, failure)
                if failure.cause == "fatal":
                    self.stopping.set()
                if not (line.failure and line.failure.cause == "fatal"):
                    line.failure = failure
                line.given_up.add(pending.id)
                # Some requests that are always rejected must not keep the rest from a good model.
                line.give_ups_in_a_row += failure.cause != "rejected" or not line.answered

    async def _persist(self, line: Line, pending: Pending) -> None:
        """Try one request until it is answered, the run stops, or it is given up."""
        failures: Counter[Cause] = Counter()
        answered = line.answered
        while not (self.stopping.is_set() or line.down):
            try:
                if await self._call(line, pending):
                    return
                await self._sleep(line.quiet_until - time.monotonic())
            except CallFailed as failure:
                if line.answered > answered:  # others get through, so this one's turn will come
                    answered, failures["throttled"] = line.answered, 0
                failures[failure.cause] += 1
                asked = failure.retry_after or 0.0
                if failures[failure.cause] >= TRIES.get(failure.cause, 1):
                    raise
                if asked > LONGEST_RETRY_AFTER:
                    line.give_ups_in_a_row += max(GIVE_UPS_IN_A_ROW, line.workers)
                    raise CallFailed(failure.cause, f"{failure} (retry in {asked:.0f} s)") from None
                if time.monotonic() + asked > max(line.quiet_until, time.monotonic()) + QUIET_WAIT:
                    log.warning("%s: %s; waiting %.0f s", line.callee.model, failure, asked)
                line.quiet_until = max(line.quiet_until, time.monotonic() + asked)
                backoff = min(FIRST_WAIT * 2 ** (failures.total() - 1), LONGEST_BACKOFF)
                await self._sleep(asked if asked > 0 else backoff * random.uniform(0.75, 1))

    async def _call(self, line: Line, pending: Pending) -> bool:
        """Make one call and store its answer. False if this is no time for a call."""
        request = pending.request
        most = request.estimated_tokens + request.sampling.max_tokens
        async with self.slots:
            await self._await_budget()
            if self.stopping.is_set() or line.down or time.monotonic() < line.quiet_until:
                return False
            self.reserved += most
            try:
                self._keep(line, pending, await line.callee.ask(request))
            finally:
                self.reserved -= most
                async with self.landed:
                    self.landed.notify_all()
        return True

    async def _await_budget(self) -> None:
        """Wait while the calls in flight could reach the cap, so only one can pass it."""
        if (cap := self.token_cap) is not None:
            async with self.landed:
                await self.landed.wait_for(lambda: self.capped or self.tokens + self.reserved < cap)
            if self.capped:
                self.stopping.set()

    def _keep(self, line: Line, pending: Pending, reply: Reply) -> None:
        try:
            with self.store.transaction():
                self.store.add_answer(pending.id, reply)
        except sqlite3.Error as error:
            self.unsaved[pending.id], self.storage_error = reply, error
            self.stopping.set()
            return
        line.answered += 1
        line.give_ups_in_a_row = 0
        self.tokens += (reply.input_tokens or 0) + (reply.output_tokens or 0)
        self.tokens += uncounted_tokens(pending.request, reply)
        self.on_answer(self.tokens)

    async def _sleep(self, seconds: float) -> None:
        stop = asyncio.ensure_future(self.stopping.wait())
        await asyncio.wait([stop], timeout=max(seconds, 0))
        stop.cancel()
