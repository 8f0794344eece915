"""One scripted model for every interface, and what the command makes of its replies."""

import os
import subprocess
import sys
from collections import Counter, defaultdict
from functools import cache
from importlib.util import find_spec
from itertools import cycle
from random import Random

import pytest
from support import loopback, scope_runs
from support.server import completion

import jumpscope
from jumpscope.certify.counting import Sampler
from jumpscope.certify.solver import solve
from jumpscope.jump.answers import write_answer
from jumpscope.jump.puzzles import Puzzle

JUMP_GRADES = {"admissible", "kan", "valid_other", "rule_violation", "malformed"}
ENDINGS = {"truncated", "empty", "refused"}


def needs(module, extra):
    return pytest.mark.skipif(not find_spec(module), reason=f"needs jumpscope[{extra}]")


def write_instances(folder):
    folder.mkdir()
    for primes in ([2], [3], [2, 2]):
        name = "".join(map(str, primes))
        (folder / f"p{name}.toml").write_text(jumpscope.pointed_chain(primes).to_toml())
    return folder


@cache
def jump_replies(instances):
    """For each prompt, responses that between them earn every grade."""
    replies = {}
    for number, item in enumerate(jumpscope.plan_jump(instances=instances).items()):
        puzzle = Puzzle.from_json(item.data)
        sampler, random = Sampler(puzzle.instance), Random(number)
        functors = solve(puzzle.instance)[0], puzzle.instance.lan.functor
        right, kan, *drawn = (
            write_answer(puzzle.instance, functor, puzzle.naming)
            for functor in (*functors, *(sampler.draw(random) for _ in range(30)))
        )
        other = next(text for text in drawn if puzzle.grade(text).grade == "valid_other")
        [[observed], _] = puzzle.naming.elements.values()
        source = puzzle.naming.objects["a"]
        pool = [
            completion(f"Let me see.\n\nFinal answer:\n\n{right}"),
            completion(right, "length"),
            completion(f"<think>{right}</think>\n{kan}"),
            completion(None, reasoning_content=right),
            completion(other),
            completion(None, refusal="I cannot help."),
            completion(kan),
            completion("No idea."),
            completion(f"{source} = {{{observed}, extra}}\n{right}"),
            completion("", "content_filter"),
        ]
        for arm, start in (("jump", 4 * number), ("calibration", 1 + number), ("control", 6)):
            replies[puzzle.prompt(arm)] = pool[start:] + pool[:start]
    return replies


def jump_script(instances):
    turns = {prompt: cycle(replies) for prompt, replies in jump_replies(instances).items()}
    return lambda call: next(turns[call.prompt])


def scope_script():
    """A rewriter whose second reply on item 1 is cut off, and a judge."""
    rewrite, seen = scope_runs.rewriting({0, 3}), defaultdict(lambda: iter(range(100)))

    def script(call):
        if call.body["model"] == "judge":
            return scope_runs.judging(call.prompt)
        is_cut = next(seen[call.prompt]) == 1 and scope_runs.number_in(call.prompt) == 1
        return completion(rewrite(call.prompt), "length" if is_cut else "stop")

    return script


def sent(server):
    """The model's requests, in any order."""
    bodies = (call.body for call in server.calls if call.body["model"] != "judge")
    return Counter(
        (
            *((message["role"], message["content"]) for message in body["messages"]),
            body["temperature"],
            body.get("max_tokens") or body["max_completion_tokens"],
        )
        for body in bodies
    )


def expected_figures(report):
    """The report's figures, as the harnesses name them."""
    figures = {}
    for each in report["metrics"]:
        figures[each["name"]] = each["value"]
        if each["name"] != "chance":
            figures |= {f"{each['name']}_{end}": each[end] for end in ("low", "high")}
    return figures


def run_harness(module, *arguments, home, **environment):
    """With no key, no cache and no network but the server that the arguments name."""
    offline = {"HF_HUB_OFFLINE": "1", "HF_DATASETS_OFFLINE": "1", "HF_HUB_DISABLE_TELEMETRY": "1"}
    finished = subprocess.run(
        [sys.executable, loopback.__file__, module, *map(str, arguments)],
        cwd=home,
        env={"PATH": os.environ["PATH"], "HOME": str(home), **offline, **environment},
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert finished.returncode == 0, finished.stdout[-2000:] + finished.stderr[-4000:]
    return finished
