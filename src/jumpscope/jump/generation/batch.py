"""Many puzzles, without repeats, on many cores or a Dask cluster."""

import signal
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain, islice, product
from itertools import count as naturals
from typing import Any

from jumpscope.errors import InputError, LimitError
from jumpscope.jump.generation.levels import Recipe, Split
from jumpscope.jump.generation.puzzles import Generated, generate_one

MAX_JOBS = 1024
MAX_REPEATS_IN_A_ROW = 500
CONNECTING_SECONDS = 10


def generate(
    recipe: Recipe,
    count: int,
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    made: Mapping[int, str] | None = None,
) -> Iterator[Generated]:
    """The first `count` puzzles of the recipe that are not isomorphic to an earlier one.

    They come in order, and are the same whatever `jobs` (by default, every core) or the Dask
    `scheduler`. `made` has the fingerprints of those to skip as already made, by index.
    """
    check_options(recipe, count, jobs, scheduler)
    return _distinct(recipe, count, jobs, scheduler, made or {})


@dataclass(frozen=True)
class Order:
    """`count` puzzles for each of the levels with each of the lures."""

    levels: Sequence[int]
    count: int = 10
    lures: Sequence[int] = (1,)
    split: Split = "all"
    jobs: int | None = None

    def recipes(self, seed: int) -> list[Recipe]:
        pairs = sorted(set(product(self.levels, self.lures)))
        recipes = [Recipe(level, seed, lure, self.split) for level, lure in pairs]
        if not recipes:
            raise InputError("give at least one level and one lure")
        for recipe in recipes:
            check_options(recipe, self.count, self.jobs, None)
        return recipes

    def puzzles(self, seed: int) -> Iterable[Generated]:
        recipes = self.recipes(seed)
        each = (generate(recipe, self.count, jobs=self.jobs) for recipe in recipes)
        return with_progress(chain.from_iterable(each), self.count * len(recipes))

    def settings(self, seed: int) -> dict[str, Any]:
        """What decides the puzzles, beside the seed."""
        recipes = self.recipes(seed)
        return {
            "level": sorted({recipe.level for recipe in recipes}),
            "count": self.count,
            "lure": sorted({recipe.lure for recipe in recipes}),
            "split": self.split,
        }


def check_options(recipe: Recipe, count: int, jobs: int | None, scheduler: str | None) -> None:
    if count < 1:
        raise InputError("--count must be at least 1")
    if count > (most := recipe.supply):
        raise LimitError(
            f"--count must be at most {most:,} at level {recipe.level} with this lure and split;"
            " a higher level has more different puzzles"
        )
    if jobs is not None and not 1 <= jobs <= MAX_JOBS:
        raise InputError(f"--jobs must be from 1 to {MAX_JOBS}; leave it out to use every core")
    if jobs is not None and scheduler is not None:
        raise InputError("give --jobs or --scheduler, not both: a cluster uses all its workers")


def with_progress(puzzles: Iterable[Generated], total: int, done: int = 0) -> Iterable[Generated]:
    """Draws a bar on standard error, if that is a terminal."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    console = Console(file=sys.stderr)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    hidden = not (console.is_terminal or console.is_jupyter)
    with Progress(*columns, console=console, transient=True, disable=hidden) as bar:
        task = bar.add_task("puzzles", total=total, completed=done)
        for puzzle in puzzles:
            yield puzzle
            bar.advance(task)


def _distinct(
    recipe: Recipe, count: int, jobs: int | None, scheduler: str | None, made: Mapping[int, str]
) -> Iterator[Generated]:
    from joblib import delayed

    seen: set[str] = set()
    indices, repeats = naturals(), 0
    with _workers(jobs, scheduler, count - len(made)) as parallel:
        while len(seen) < count:
            batch = list(islice(indices, count - len(seen)))
            fresh = parallel(delayed(generate_one)(recipe, i) for i in batch if i not in made)
            for index in batch:
                puzzle = None if index in made else next(fresh)
                fingerprint = puzzle.meta["fingerprint"] if puzzle else made[index]
                repeats = repeats + 1 if fingerprint in seen else 0
                seen.add(fingerprint)
                if puzzle and not repeats:
                    yield puzzle
            next(fresh, None)  # joblib takes more work only once this generator has ended
            if repeats >= MAX_REPEATS_IN_A_ROW:
                raise LimitError(f"level {recipe.level} ran out after {len(seen):,} puzzles")


@contextmanager
def _workers(jobs: int | None, scheduler: str | None, tasks: int) -> Iterator[Any]:
    from joblib import Parallel, cpu_count, parallel_config

    # One puzzle a task: a finished puzzle never waits in a worker for others.
    options = {"return_as": "generator", "batch_size": 1}
    if scheduler is None:
        # Ctrl-C reaches the workers too. They leave it to this process, which ends them.
        deaf = {"initializer": signal.signal, "initargs": (signal.SIGINT, signal.SIG_IGN)}
        yield Parallel(n_jobs=max(1, min(jobs or cpu_count(), tasks)), **options, **deaf)
    else:
        with _connected(scheduler), parallel_config(backend="dask"):
            yield Parallel(n_jobs=-1, **options)


def _connected(scheduler: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise InputError('--scheduler needs Dask: pip install "jumpscope[dask]"') from None
    try:
        return Client(scheduler, timeout=CONNECTING_SECONDS)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise InputError(f"--scheduler {scheduler}: no Dask scheduler answers: {error}") from None
