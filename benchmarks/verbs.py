"""CPU time of each verb on an input and on one ten times as large. Run: python benchmarks/verbs.py

"Command" is a new process. "In process" is the same call with the package already imported, which
is what the Python API costs. The peer is the interpreter starting and doing nothing.
"""

import io
import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import chdir, redirect_stderr, redirect_stdout, suppress
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import jumpscope
from jumpscope.cli.main import main

ANSWER = "b1 = {p, q, r}\nf0: n1 -> p\nt1: p -> p, q -> r, r -> q\nf1: p -> s1, q -> s1, r -> s1"


def write_rows(name: str, rows: Iterator[dict[str, object]]) -> None:
    Path(name).write_text("".join(json.dumps(row) + "\n" for row in rows))


def jobs(n: int) -> Iterator[tuple[str, str]]:
    """Each job's name and arguments, at `n` times the usual size. Later ones read earlier ones."""
    Path("seed.toml").write_text(jumpscope.pointed_chain([2]).to_toml())
    Path("chain.toml").write_text(jumpscope.pointed_chain([2, 3] * 5 * n).to_toml())
    yield "certify, 10 stations", "certify chain.toml --certificate proof.json"
    yield "verify", "verify proof.json"
    yield "count", "count chain.toml"
    yield "show", "show chain.toml --out chain.svg"
    yield "prompt", "prompt chain.toml"
    write_rows("replies.jsonl", ({"text": ANSWER.replace("q", f"q{i}")} for i in range(1000 * n)))
    yield "grade, 1,000 replies", "grade seed.toml --answers replies.jsonl --json"
    yield "generate, 5 of level 2", f"generate --count {5 * n} --jobs 1 --out puzzles"
    samples = f"--jump-samples {6 * n} --calibration-samples {4 * n} --control-samples {2 * n}"
    yield "run jump, 108 requests", f"run jump --model baseline/random {samples} --out jump"
    yield "report", "report jump --html page.html"
    yield "answers", "answers jump --json"
    yield "run jump, planning only", f"run jump --model manual/m {samples} --out manual"
    yield "export", "export manual"
    requests = jumpscope.export_requests("manual")
    write_rows("back.jsonl", ({"id": row["id"], "text": ANSWER} for row in requests))
    yield "import", "import manual back.jsonl"
    yield "run chain, 2 chains", f"run chain --model baseline/sat --count {2 * n} --out chains"
    yield "run abduce, 2 tasks", f"run abduce --model baseline/shortest --count {2 * n} --out rules"
    yield "run scope, 344 rewrites", f"run scope --model baseline/nouns --samples {n} --out scope"
    vertical = jumpscope.load_corpus("starter", subset="vertical").items
    pairs = ({"source": item.a, "rewrite": item.b} for item in islice(cycle(vertical), 1000 * n))
    write_rows("pairs.jsonl", pairs)
    yield "check, 1,000 pairs", "check --input pairs.jsonl --json"


def cpu(work: Callable[[], object]) -> float:
    before = sum(os.times()[:4])
    work()
    return sum(os.times()[:4]) - before


def as_command(arguments: list[str]) -> None:
    finished = subprocess.run([sys.executable, "-m", "jumpscope", *arguments], capture_output=True)
    assert finished.returncode <= 1, finished.stderr


def in_process(arguments: list[str]) -> None:
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()), suppress(SystemExit):
        main(arguments)


def times(call: Callable[[list[str]], None], n: int) -> dict[str, float]:
    with TemporaryDirectory() as folder, chdir(folder):
        return {name: cpu(lambda line=line: call(line.split())) for name, line in jobs(n)}


if __name__ == "__main__":
    idle = cpu(lambda: [subprocess.run([sys.executable, "-c", ""]) for _ in range(20)]) / 20
    helped = cpu(lambda: [as_command(["--help"]) for _ in range(10)]) / 10
    print(f"--help: {helped:.2f} s, {helped / idle:.0f} times an idle interpreter\n")
    times(in_process, 1)  # imports everything
    small, large, warm = times(as_command, 1), times(as_command, 10), times(in_process, 10)
    print("| Verb, and usual size | Command | At 10 times | Ratio | At 10 times, in process |")
    print("|---|--:|--:|--:|--:|")
    for name, seconds in small.items():
        ratio = large[name] / seconds
        print(f"| {name} | {seconds:.2f} | {large[name]:.2f} | {ratio:.1f} | {warm[name]:.2f} |")
