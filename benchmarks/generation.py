"""CPU seconds to generate a puzzle at each level, beside the time to certify it afresh.

Run: python benchmarks/generation.py [PUZZLES_A_LEVEL]
"""

import sys
from time import process_time

from jumpscope.certify.certification import certify
from jumpscope.jump.generation import LEVELS, Recipe, generate


def main(count: int) -> None:
    print("| Level | Generating | Certifying | Ratio |\n|---|--:|--:|--:|")
    for level in LEVELS:
        start = process_time()
        puzzles = list(generate(Recipe(level, seed=99), count, jobs=1))
        middle = process_time()
        assert all(certify(each.instance).verdict == "jump" for each in puzzles)
        making, checking = (middle - start) / count, (process_time() - middle) / count
        print(f"| {level} | {making:.2f} s | {checking:.2f} s | {making / checking:.1f} |")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 10)
