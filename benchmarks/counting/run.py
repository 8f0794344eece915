"""Count extensions with jumpscope, Ganak and clingo, and print CPU times and ratios.

    python benchmarks/counting/run.py [FOLDER ...] [--cap SECONDS] [--seed N]

Needs the `bench` extra. Every count runs alone, in a new process, so no cache is warm.
All three solvers use one thread, whose clock stays precise under a CPU limit.
"""

import argparse
import math
import multiprocessing
import random
import resource
import signal
import time
from collections.abc import Callable, Iterator
from multiprocessing.connection import Connection
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

import peers
import shapes

from jumpscope.certify.counting import count
from jumpscope.certify.instance import Instance, load_instance

HARD_SECONDS = 5
# clingo lists models one by one, and far more slowly than this, so larger counts are not tried.
CLINGO_MODELS_PER_SECOND = 10**7

Solver = Callable[[Instance], tuple[int, float]]


class Timing(NamedTuple):
    count: int | None  # None if it reached the cap
    seconds: float
    megabytes: float = 0

    def __str__(self) -> str:
        return f"{self.seconds:.4f}" if self.count is not None else f">{self.seconds:.0f}"


def jumpscope(instance: Instance) -> tuple[int, float]:
    start = time.thread_time()
    return count(instance), time.thread_time() - start


def measure(solver: Solver, instance: Instance, cap: int) -> Timing:
    context = multiprocessing.get_context("spawn")
    receiver, sender = context.Pipe(duplex=False)
    process = context.Process(target=_solve, args=(solver, instance, cap, sender))
    process.start()
    sender.close()
    try:
        timing: Timing = receiver.recv()
    except EOFError:
        timing = Timing(None, cap)
    process.join()
    # The kernel ends a process at its CPU limit with a signal; any other failure is an error.
    if process.exitcode not in (0, -signal.SIGKILL):
        raise SystemExit(f"{solver.__name__} failed with exit status {process.exitcode}")
    return timing


def _solve(solver: Solver, instance: Instance, cap: int, sender: Connection) -> None:
    limit = cap + math.ceil(time.thread_time()) + 1  # start-up and encoding are not charged
    resource.setrlimit(resource.RLIMIT_CPU, (limit, limit))
    result = solver(instance)
    sender.send(Timing(*result, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024))


def cases(folders: list[Path], seed: int) -> Iterator[tuple[str, Instance]]:
    for folder in folders:
        for file in sorted(folder.rglob("*.toml")):
            yield f"{file.parent.name}/{file.stem}", load_instance(file)
    rng = random.Random(seed)
    for shape in shapes.SHAPES:
        yield f"fresh/{shape}", shapes.wide(shape, rng)
    yield "fresh/chain-2-3-5", shapes.chain([(2, 0), (3, 0), (5, 0)], bound=6)


def compare(named: Iterator[tuple[str, Instance]], cap: int) -> None:
    print(f"{'CPU seconds':28}{'jumpscope':>10}{'Ganak':>10}{'clingo':>10}{'ratio':>11}")
    hard, easy = [], []
    for name, instance in named:
        own = measure(jumpscope, instance, cap)
        ganak = measure(peers.ganak, instance, cap)
        enough = min(cap, math.ceil(ganak.seconds))  # only the faster peer matters
        hopeless = (own.count or 0) > enough * CLINGO_MODELS_PER_SECOND
        clingo = Timing(None, enough) if hopeless else measure(peers.clingo, instance, enough)
        if len({own.count, ganak.count, clingo.count} - {None}) > 1:
            raise SystemExit(f"{name}: the counts differ")
        peer = min(ganak, clingo, key=lambda timing: timing.seconds)
        ratio = peer.seconds / own.seconds
        (hard if peer.seconds > HARD_SECONDS else easy).append(ratio)
        shown = f"{'>' if peer.count is None else ''}{ratio:.1f}"
        print(f"{name:28}{own!s:>10}{ganak!s:>10}{clingo!s:>10}{shown:>11}", flush=True)
    for label, ratios in ((f"over {HARD_SECONDS} s", hard), (f"{HARD_SECONDS} s or less", easy)):
        if ratios:
            print(
                f"faster peer takes {label}: {len(ratios)} cases, least ratio {min(ratios):.1f}, "
                f"geometric mean {geometric_mean(ratios):.1f}"
            )
    print("A capped peer counts as if it had finished at the cap, so ratios are lower bounds.")


def scale(named: Iterator[tuple[str, Instance]], seed: int, cap: int) -> None:
    """jumpscope alone: every case at a bound one higher, then longer and longer chains."""
    rng = random.Random(seed)
    larger = [(f"{name}, bound + 1", case.with_bound(case.bound + 1)) for name, case in named]
    for stations in (500, 1000, 2000, 4000):
        laws = rng.choices(shapes.LAWS, k=stations)
        larger.append((f"chain of {stations} stations", shapes.chain(laws, bound=5)))
    print(f"{'':40}{'CPU s':>10}{'peak MB':>10}")
    for name, instance in larger:
        timing = measure(jumpscope, instance, cap)
        print(f"{name:40}{timing!s:>10}{timing.megabytes:>10.0f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path, help="folders of instance files")
    parser.add_argument("--cap", type=int, default=60, help="CPU seconds for one count")
    parser.add_argument("--seed", type=int, default=0, help="for the fresh shapes")
    parser.add_argument("--scale", action="store_true", help="larger cases, without the peers")
    options = parser.parse_args()
    named = cases(options.folders, options.seed)
    if options.scale:
        scale(named, options.seed, options.cap)
    else:
        compare(named, options.cap)


if __name__ == "__main__":
    main()
