"""Train the model of `jumpscope check` on the rows in this folder, and write its weights.

Run: python benchmarks/pins/train.py [--validate]

With --validate nothing is written: the rules alone and the model are scored by cross-validation,
with all the fillings of one frame in one fold.
"""

import json
import re
import sys
import tomllib
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from jumpscope.scope.checking.model import WEIGHTS
from jumpscope.scope.checking.model.features import kinds, stem
from jumpscope.scope.checking.reading import Candidate, Passage
from jumpscope.scope.framings import load_framings

HERE = Path(__file__).parent
FOLDS = 4
FILLINGS = 2  # of each frame for each of the paper's three pairs, and in all for the others
REWRITE_WEIGHT = 4  # a whole rewrite against one filling of a frame
STATED_WEIGHT = 1.5  # the rows have more traps than real rewrites do
RULES_SCALE = 3  # the rules' verdict is penalised less than a word
# Real rewrites suit the rules better than these rows do, so overturning them takes this much more.
MARGIN = 0.9
PENALTY = 6
SMALLEST = 0.02  # weights nearer to zero are left out


class Row(NamedTuple):
    origin: str  # the line that it was made from
    stated: bool
    weight: float
    candidates: list[Candidate]


def lines(name: str) -> Iterator[tuple[str, str]]:
    """Each line of a file, with the heading above it."""
    heading = ""
    for line in (HERE / name).read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            heading = line[1:-1]
        elif not line.startswith("#"):
            yield heading, line.replace("⏎", "\n")


def filled(frame: str, fillers: dict[str, list[str]], random: Random) -> str:
    def fill(slot: re.Match[str]) -> str:
        words = random.choice(fillers[slot[1]])
        opens = re.search(r"(^|[.?!] \(?|\n)$", frame[: slot.start()])
        return words[0].upper() + words[1:] if opens and re.match("[a-z]{2}|a ", words) else words

    return re.sub(r"<(\w+)>", fill, frame)


def rows() -> Iterator[Row]:
    pairs = load_framings()
    fillers = tomllib.loads((HERE / "fillers.toml").read_text(encoding="utf-8"))
    shared = {"tail": fillers.pop("tail")}
    keys = list(fillers)

    def candidates(text: str, key: str) -> list[Candidate]:
        found = Passage(text, pairs[key]).candidates()
        return [candidate for candidate in found if candidate.mention.role != "other object"]

    for role, frame in lines("frames.txt"):
        random = Random(frame)
        for key in keys[:3] * FILLINGS + random.sample(keys[3:], FILLINGS):
            text = filled(frame, fillers[key] | shared, random)
            yield Row(frame, role == "hypothesis", 1, candidates(text, key))
    for key, line in lines("rewrites.txt"):
        yield Row(line, line[0] == "S", REWRITE_WEIGHT, candidates(line[2:], key))


def examples(row: Row) -> list[Candidate]:
    """The candidates that share their row's label. One hypothesis makes a row `stated`."""
    if not row.stated or len(row.candidates) == 1:
        return row.candidates
    return [found for found in row.candidates if found.mention.role == "hypothesis"][:1]


def train(training: Sequence[Row]) -> dict[str, float]:
    labelled = [(found.features, row) for row in training for found in examples(row)]
    # A word of one subject, or a feature of one line, says nothing about another text.
    english = {stem(word) for _, line in lines("frames.txt") for word in re.findall(r"\w+", line)}
    english |= kinds().keys()
    seen = Counter(name for name, _ in {(n, row.origin) for names, row in labelled for n in names})
    words = {name: name.partition(": ")[2] for name, count in seen.items() if count > 1}
    names = sorted(name for name, word in words.items() if not word or word in english)
    scales = [RULES_SCALE if name.startswith(("rules", "bias", "clue")) else 1 for name in names]
    table = CountVectorizer(analyzer=list, vocabulary=names).transform(f for f, _ in labelled)
    model = LogisticRegression(C=1 / PENALTY, fit_intercept=False, tol=1e-8, max_iter=2000).fit(
        table.multiply(scales).tocsr(),
        [row.stated for _, row in labelled],
        [row.weight * (STATED_WEIGHT if row.stated else 1) for _, row in labelled],
    )
    weights = dict(zip(names, map(float, model.coef_[0] * scales), strict=True))
    weights["bias"] -= MARGIN
    weights["rules hypothesis"] += 2 * MARGIN
    return {name: round(weight, 2) for name, weight in weights.items() if abs(weight) >= SMALLEST}


def validate(everything: Sequence[Row]) -> None:
    fold_of = {row.origin: Random(row.origin).randrange(FOLDS) for row in everything}
    tallies: dict[str, Counter[tuple[bool, bool]]] = {"rules": Counter(), "model": Counter()}
    for fold in range(FOLDS):
        weights = train([row for row in everything if fold_of[row.origin] != fold])
        for row in (row for row in everything if fold_of[row.origin] == fold):
            rules = any(c.exact and c.mention.role == "hypothesis" for c in row.candidates)
            model = any(sum(weights.get(n, 0) for n in c.features) > 0 for c in row.candidates)
            tallies["rules"][row.stated, rules] += 1
            tallies["model"][row.stated, model] += 1
    for name, tally in tallies.items():
        hits = tally[True, True]
        precision, recall = hits / (hits + tally[False, True]), hits / (hits + tally[True, False])
        print(f"{name}: precision {precision:.3f}, recall {recall:.3f}, of {tally.total()} rows")


if __name__ == "__main__":
    if "--validate" in sys.argv:
        validate(list(rows()))
    else:
        stored = {"version": 1, "weights": train(list(rows()))}
        WEIGHTS.write_text(json.dumps(stored, indent=0, ensure_ascii=False) + "\n", "utf-8")
