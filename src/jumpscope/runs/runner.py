"""Running a plan: plan requests, send them, store the answers, until nothing more is needed."""

import asyncio
import json
import logging
import sys
import tempfile
from collections.abc import Coroutine, Mapping, Sequence
from concurrent import futures
from contextlib import closing
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import Any

from jumpscope.errors import InputError, Stopped
from jumpscope.runs.experiment import Experiment, Plan
from jumpscope.runs.messages import Reply
from jumpscope.runs.models.cast import Cast, ModelChoice, assemble
from jumpscope.runs.planning import join, plan_requests
from jumpscope.runs.progress import Progress
from jumpscope.runs.sending import Sender
from jumpscope.runs.store import Store, Usage, writing

log = logging.getLogger("jumpscope")

MAX_CONCURRENCY = 1000
GRACE_SECONDS = 10.0


@dataclass(frozen=True)
class Calling:
    """How models are called. None of it is stored, so it may change when a run resumes."""

    base_url: str | None = field(default=None, repr=False)
    api_key_env: Sequence[str] = ()  # each VARIABLE or MODEL=VARIABLE
    concurrency: int = 8  # calls in flight, over all models
    timeout: float = 1800.0  # seconds for one reply
    token_cap: int | None = None  # stop once the folder's answers have used this many
    defer: bool = False  # call no model: leave the requests for `export`

    def __post_init__(self) -> None:
        if not 1 <= self.concurrency <= MAX_CONCURRENCY:
            raise InputError(f"--concurrency must be from 1 to {MAX_CONCURRENCY}")
        if not self.timeout > 0:
            raise InputError("--timeout must be a positive number of seconds")


@dataclass(frozen=True)
class Outcome:
    """Where the named models and judges stand, counting earlier runs into the same folder."""

    usage: Mapping[str, Usage]
    reasons: Mapping[str, str]  # why each unfinished model has requests left

    @property
    def finished(self) -> bool:
        return not self.reasons


def run_plan(
    plan: Plan,
    out: Path,
    models: ModelChoice | Sequence[ModelChoice] = (),
    judges: ModelChoice | Sequence[ModelChoice] = (),
    calling: Calling | None = None,
    registration: Path | None = None,
) -> Outcome:
    """Start or resume `plan` in the folder `out`. No stored answer is bought again."""
    calling = calling or Calling()
    # Names and keys are checked before anything is written.
    cast = assemble(models, judges, plan.experiment)
    callees = (
        []
        if calling.defer
        else cast.callees(calling.base_url, calling.api_key_env, calling.timeout)
    )
    registrar = None
    if registration:
        from jumpscope.runs.registration import Registrar

        registrar = Registrar(registration, plan, str(out))
    with writing(out) as store:
        known = set(store.usage()) if store.version else set()
        if registrar:
            registrar.join(store, cast)
        else:
            join(store, plan, cast, str(out))
        progress = Progress()
        sender = Sender(store, callees, calling.concurrency, calling.token_cap, progress.advance)
        try:
            with progress.bar:
                _interruptibly(_rounds(store, plan.experiment, cast, sender, progress), sender)
        finally:
            if sender.unsaved:
                raise Stopped(f"{out}: {sender.storage_error}. {_rescue(sender.unsaved)}")
        return _conclude(store, cast, sender, known)


async def _rounds(
    store: Store, experiment: Experiment[Any], cast: Cast, sender: Sender, progress: Progress
) -> None:
    try:
        moved = True
        while moved and not sender.unsaved:
            plan_requests(store, experiment)
            usage = [used for model, used in store.usage().items() if model in cast.members]
            answered, left = sum(u.answered for u in usage), sum(u.unanswered for u in usage)
            progress.expect(answered, answered + left, sender.tokens)
            moved = await _answer_baselines(store, experiment, cast, sender)
            moved |= await sender.send_pending()
    finally:
        for line in sender.lines:
            await line.callee.close()


async def _answer_baselines(
    store: Store, experiment: Experiment[Any], cast: Cast, sender: Sender
) -> bool:
    setup, moved = store.setup(), False
    for model in cast.baselines:
        baseline = {**experiment.baselines, **experiment.scripted_judges}[
            model.removeprefix("baseline/")
        ]
        for item, requests in groupby(store.pending(model), lambda pending: pending.item):
            await asyncio.sleep(0)  # lets an interruption in
            if sender.stopping.is_set():
                return moved
            case = store.case(setup, item)
            replies = {pending.id: baseline(pending.request, case) for pending in requests}
            with store.transaction():
                for id, reply in replies.items():
                    store.add_answer(id, reply)
                    sender.on_answer(sender.tokens)
            moved = True
    return moved


def _interruptibly(work: Coroutine[Any, Any, None], sender: Sender) -> None:
    """Run `work` on a thread of its own, since a notebook's thread already has an event loop.

    Ctrl-C stops new calls, and gives those under way, which are paid for, a moment to land.
    """
    loop = asyncio.new_event_loop()
    task = loop.create_task(work)
    with closing(loop), futures.ThreadPoolExecutor(1) as pool:
        done = pool.submit(loop.run_until_complete, task)
        try:
            done.result()
        except KeyboardInterrupt:
            loop.call_soon_threadsafe(sender.stopping.set)
            log.warning("stopping: waiting up to %g s for replies under way", GRACE_SECONDS)
            futures.wait([done], GRACE_SECONDS)
            raise
        finally:
            loop.call_soon_threadsafe(task.cancel)


def _conclude(store: Store, cast: Cast, sender: Sender, known: set[str]) -> Outcome:
    lines = {line.callee.model: line for line in sender.lines}
    failures = {model: line.failure for model, line in lines.items() if line.failure}
    refused = [
        model
        for model, failure in failures.items()
        if failure.cause == "fatal" or (failure.cause == "rejected" and not lines[model].answered)
    ]
    if refused:
        # The run may have stopped before it could try another new model, which is as doubtful.
        for model in lines.keys() - known:
            if not lines[model].answered:
                store.withdraw(model)
        failure = failures[refused[0]]
        raise InputError(f"{refused[0]}: {failure}") from failure.__cause__
    stored = store.usage()
    usage = {model: stored.get(model, Usage()) for model in cast.members}

    def reason(model: str) -> str:
        if model not in lines:
            return "they wait for `jumpscope export` and `jumpscope import`"
        if sender.capped:
            return f"the token cap is reached, with {sender.tokens:,} used; raise --token-cap"
        return f"{failures[model]}; run the same command to try again"

    return Outcome(usage, {model: reason(model) for model in usage if usage[model].unanswered})


def _rescue(unsaved: Mapping[str, Reply]) -> str:
    """Put replies that were paid for, but could not be stored, where `import` can read them."""
    rows = "".join(
        json.dumps({"id": id, "text": reply.text, "finish_reason": reply.finish_reason}) + "\n"
        for id, reply in unsaved.items()
    )
    try:
        with tempfile.NamedTemporaryFile("w", suffix=".jsonl", delete=False) as file:
            file.write(rows)
        place = f"in {file.name}"
    except OSError:
        sys.stderr.write(rows)
        place = "printed above"
    return (
        f"Earlier answers are safe, and the last {len(unsaved)} are {place}:"
        " free some space, `jumpscope import` them, and run the same command"
    )
