"""CPU time of the reward, reasoning-gym and the datasets, at two sizes, each beside a peer.

Run, with the extras gym and parquet: python benchmarks/runs/exports.py
"""

import json
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

import pyarrow.parquet  # noqa: F401 (imported here, so that it is not timed)
import reasoning_gym

import jumpscope
import jumpscope.adapters.gym

Work = Callable[[], object]


def entries(name: str, size: int) -> list[dict[str, str]]:
    return list(reasoning_gym.create_dataset(name, size=size, seed=size))


def jobs(folder: Path, scale: int) -> Iterator[tuple[str, int, Work, str, Work]]:
    size = 10 * scale
    ours, peer = partial(entries, "jumpscope", size), partial(entries, "zebra_puzzles", size)
    yield "reasoning-gym entries, level 1", size, ours, "its `zebra_puzzles`", peer

    order = jumpscope.Order([1], size, jobs=1)
    plan = jumpscope.plan_jump(generated=order, seed=scale)
    write = partial(jumpscope.write_puzzle_dataset, plan, folder / "puzzles")
    yield "`dataset puzzles`, level 1", size, write, "generating them", lambda: list(plan.items())

    rows = list(map(json.loads, (folder / "puzzles" / "test.jsonl").read_text().splitlines())) * 50
    texts, keys = ([row[column] for row in rows] for column in ("answer", "key"))
    reward = partial(jumpscope.rewards, texts, keys)
    yield "`rewards`", len(rows), reward, "parsing the keys", lambda: list(map(json.loads, keys))

    run = folder / "run"
    jumpscope.run(jumpscope.plan_jump(jump_samples=120 * scale - 6), run, "baseline/random")
    for format in ("jsonl", "parquet"):
        save = partial(jumpscope.write_answer_dataset, run, folder / format, format=format)
        name = f"`dataset answers`, {format}"
        yield name, 1080 * scale, save, "reading them", lambda: list(jumpscope.read_answers(run))


def seconds(work: Work) -> float:
    start = process_time()
    work()
    return process_time() - start


def main() -> None:
    print("| Job | Size | CPU for each | Beside | Ratio |\n|---|--:|--:|---|--:|")
    entries("jumpscope", 1)  # loads the generator
    for scale in (1, 10):
        with TemporaryDirectory() as folder:
            for name, size, ours, other, peer in jobs(Path(folder), scale):
                own = seconds(ours)
                each = f"{1000 * own / size:.3g} ms"
                print(f"| {name} | {size:,} | {each} | {other} | {own / seconds(peer):.1f} |")


if __name__ == "__main__":
    main()
