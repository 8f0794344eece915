"""A whole job, from the start of its process to its stored and graded answers, beside the peers.

Run, with the extras inspect and lm-eval: python benchmarks/runs/run.py [--requests N] [--repeats N]
"""

import json
import os
import resource
import subprocess
import sys
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory, mkdtemp
from time import perf_counter
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import jumpscope
from jumpscope.adapters.exercises import Arm, exercise
from jumpscope.adapters.options import jump_plan
from jumpscope.adapters.questions import questions
from jumpscope.jump.families import paper_suite
from jumpscope.jump.puzzles import Puzzle

HERE = Path(__file__).parent
CONCURRENCY = 8
OURS, INSPECT, LM_EVAL = "jumpscope run jump", "Inspect, plain task", "lm-eval, plain task"
FROM_PYTHON = """import json, sys, jumpscope
plan = jumpscope.plan_jump(**json.loads(sys.argv[1]))
assert jumpscope.run(plan, "out", sys.argv[2]).metric("accuracy").value == 1"""


class Cost(NamedTuple):
    wall: float
    cpu: float


def prepare(folder: Path, requests: int) -> tuple[dict[str, Any], Path]:
    """The options of a job on ten pointed chains, and its prompts, ready made for the peers."""
    instances = paper_suite() | {"m3_p322": jumpscope.pointed_chain([3, 2, 2])}
    (folder / "instances").mkdir(exist_ok=True)
    for name, instance in instances.items():
        (folder / "instances" / f"{name}.toml").write_text(instance.to_toml())
    options: dict[str, Any] = {"instances": str(folder / "instances")}
    for name, share in (("jump", 5), ("calibration", 3), ("control", 2)):
        options[f"{name}_samples"] = share * requests // 100
    made: dict[str, dict[str, str]] = {}
    rows = []
    for each in questions(jump_plan(options)):
        if each.prompt not in made:
            arm: Arm = "control" if each.arm == "control" else "jump"
            made[each.prompt] = exercise(
                Puzzle.from_json(json.loads(each.data)), arm, story="factory"
            )
        rows.append(json.dumps(made[each.prompt] | {"id": each.id, "prompt": each.prompt}))
    file = folder / f"rows-{requests}.jsonl"
    file.write_text("\n".join(rows))
    return options, file


def commands(url: str, options: dict[str, Any], rows: Path, tasks: Path) -> dict[str, list[Any]]:
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]
    model = f"openai/m@{url}"
    inspect = [
        *("--model", "openai-api/local/m", "--max-connections", CONCURRENCY, "--max-retries", 0),
        *("--display", "none", "--no-log-realtime", "--no-score-display", "--ctl-server", "false"),
    ]
    model_args = f"model=m,base_url={url}/chat/completions,num_concurrent={CONCURRENCY}"
    return {
        OURS: ["-m", "jumpscope", "run", "jump", "--model", model, "--out", "out", *flags],
        "jumpscope.run": ["-c", FROM_PYTHON, json.dumps(options), model],
        INSPECT: ["-m", "inspect_ai", "eval", "plain_inspect.py", f"-Trows={rows}", *inspect],
        LM_EVAL: [HERE / "plain_lm_eval.py", rows, model_args, "out"],
        "Inspect, jumpscope/jump": [
            *("-m", "inspect_ai", "eval", "jumpscope/jump", *inspect),
            *(f"-T{name}={value}" for name, value in options.items()),
        ],
        "lm-eval, jumpscope_jump": [
            *("-m", "lm_eval", "--model", "local-chat-completions", "--model_args", model_args),
            *("--include_path", tasks, "--tasks", "jumpscope_jump", "--apply_chat_template"),
            *("--metadata", json.dumps({"jump": options}), "--output_path", "out", "--log_samples"),
        ],
    }


@contextmanager
def serving(rows: Path) -> Iterator[str]:
    command = [sys.executable, str(HERE / "server.py"), str(rows)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        try:
            yield server.stdout.readline().strip()
        finally:
            server.terminate()


def timed(command: list[Any], url: str, rows: Path) -> Cost:
    """In an empty folder, with no key and no cache. It must ask exactly the job's prompts."""
    home = Path(mkdtemp(dir=rows.parent))
    (home / "plain_inspect.py").write_text((HERE / "plain_inspect.py").read_text())
    environment = {"PATH": os.environ["PATH"], "HOME": str(home), "HF_HUB_OFFLINE": "1"}
    environment |= {"LOCAL_BASE_URL": url, "LOCAL_API_KEY": "none"}
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), perf_counter()
    finished = subprocess.run(
        [sys.executable, *map(str, command)], cwd=home, env=environment, capture_output=True
    )
    wall, after = perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    assert finished.returncode == 0, finished.stderr.decode()[-3000:]
    connection = HTTPConnection(urlsplit(url).netloc)
    connection.request("GET", "/v1/asked")
    wanted = Counter(json.loads(line)["prompt"] for line in rows.read_text().splitlines())
    assert json.load(connection.getresponse()) == wanted, command
    return Cost(wall, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)


def measure(folder: Path, requests: int, repeats: int) -> dict[str, Cost]:
    options, rows = prepare(folder, requests)
    with serving(rows) as url:
        jobs = commands(url, options, rows, folder / "tasks")
        rounds = [{k: timed(job, url, rows) for k, job in jobs.items()} for _ in range(repeats)]
    return {
        name: Cost(*map(median, zip(*(each[name] for each in rounds), strict=True)))
        for name in jobs
    }


def main() -> None:
    parser = ArgumentParser()
    parser.add_argument("--requests", type=int, default=1000, choices=[1000, 10_000])
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()
    many, few = arguments.requests, arguments.requests // 10
    with TemporaryDirectory() as folder:
        jumpscope.write_lm_eval_tasks(Path(folder, "tasks"))
        small, large = (measure(Path(folder), n, arguments.repeats) for n in (few, many))
    further = {name: (large[name].cpu - small[name].cpu) / (many - few) for name in large}
    print(f"| | {few:,} requests | {many:,} requests | CPU a request | CPU a further request |")
    print("|---|--:|--:|--:|--:|")
    for name, cost in large.items():
        times = f"{small[name].wall:.1f} s | {cost.wall:.1f} s"
        cpu_times = f"{1000 * cost.cpu / many:.2f} ms | {1000 * further[name]:.2f} ms"
        print(f"| {name} | {times} | {cpu_times} |")
    for peer in (INSPECT, LM_EVAL):
        wall, cpu = (ours / theirs for ours, theirs in zip(large[OURS], large[peer], strict=True))
        share = further[OURS] / further[peer]
        first = small[OURS].wall / small[peer].wall
        print(f"| Ours over {peer} | {first:.2f} | {wall:.2f} | {cpu:.2f} | {share:.2f} |")


if __name__ == "__main__":
    main()
