"""Answers graded per second of CPU, beside a bare JSON parse of the same tables.

Run: python benchmarks/grading.py
"""

import json
from collections.abc import Callable, Sequence
from random import Random
from time import process_time
from typing import Any

from jumpscope.certify.counting import Sampler
from jumpscope.jump.answers import write_answer
from jumpscope.jump.families import paper_suite
from jumpscope.jump.grading import Grader

DRAWS = 1000
WORKING = "We try the smallest sets first, and add an element whenever a rule calls for one.\n" * 20

Job = tuple[Callable[[str], Any], str]


def per_second(jobs: Sequence[Job]) -> float:
    times = []
    for _ in range(3):
        start = process_time()
        for work, text in jobs:
            work(text)
        times.append(process_time() - start)
    return len(jobs) / min(times)


def main() -> None:
    answers: list[Job] = []
    peer: list[Job] = []
    for instance in paper_suite().values():
        sampler, grader, random = Sampler(instance), Grader(instance), Random(0)
        for functor in (sampler.draw(random) for _ in range(DRAWS)):
            answers.append((grader.grade, write_answer(instance, functor)))
            peer.append((json.loads, json.dumps([functor.sizes, functor.tables])))
    styles = {
        "as asked": "{}",
        "in a fence, under a heading": "**Final answer**\n```\n{}\n```",
        "after 20 lines of working": WORKING + "FINAL ANSWER\n{}",
        "the same, with no heading": WORKING + "\n{}",
    }
    parsed = per_second(peer)
    print(f"{'json.loads':<30}{parsed:>10,.0f} a second")
    for name, style in styles.items():
        rate = per_second([(grade, style.format(text)) for grade, text in answers])
        print(f"{name:<30}{rate:>10,.0f} a second, {parsed / rate:.0f} times json.loads's time")


if __name__ == "__main__":
    main()
