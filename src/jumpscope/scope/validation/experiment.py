"""The validation of a judge, and the plan that puts a user's choices into it."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from jumpscope.errors import InputError, LimitError
from jumpscope.files import digest
from jumpscope.runs import experiment as runs
from jumpscope.scope.corpora import load_corpus
from jumpscope.scope.framings.catalog import PairSource
from jumpscope.scope.judging.codebook import SHIPPED, codebook_digest, load_codebook
from jumpscope.scope.validation.drawing import draw
from jumpscope.scope.validation.grading import grade, needs
from jumpscope.scope.validation.report import report
from jumpscope.scope.validation.scripted import SCRIPTED_JUDGES

MIN_SIZE, MAX_SIZE = 20, 10_000  # below 20, one trial is more than 5%

EXPERIMENT = runs.Experiment("validate", needs, grade, report, scripted_judges=SCRIPTED_JUDGES)


def plan(
    corpus: str | Path = "starter",
    *,
    subset: str | None = "all",
    framings: PairSource | Sequence[PairSource] | None = None,
    screen: Path | None = None,
    codebook: str | Path = "repaired",
    size: int = 40,
    max_tokens: int = 8192,
    seed: int = 0,
) -> runs.Plan:
    """Plan to put a judge, under one codebook, through trials whose right codes are known.

    Args:
        corpus: `starter`, `meld` or a file. With `subset`, `framings` and `screen`, as in
            `load_corpus`.
        codebook: `repaired`, `original` or a TOML file.
        size: The planted widenings, as far as the corpus gives so many. The other trials are in
            proportion, and a judge gets about `7 * size` requests.
        max_tokens: The most in one reply.
        seed: Chooses the trials. An even and an odd seed share no item.
    """
    if size < MIN_SIZE:
        raise InputError(
            f"size: {size} is too small to tell 95% from less; give {MIN_SIZE} or more"
        )
    if size > MAX_SIZE:
        raise LimitError(f"size: {size} is past the limit of {MAX_SIZE:,}")
    if max_tokens < 1:
        raise InputError(f"max_tokens: {max_tokens} is too small; give at least 1")
    book = load_codebook(codebook)
    own = load_corpus(corpus, subset=subset, framings=framings, screen=screen)
    starter = load_corpus("starter")
    trials = draw(own, starter, size, seed)
    shipped = own.name.split(" ")[0] in ("starter", "meld") and not (framings or screen)
    content = [[item.to_json() for item in own.items], [p.to_json() for p in own.pairs.values()]]
    settings = {
        "corpus": own.name if shipped else digest(content),
        "codebook": book["name"] if book["name"] in SHIPPED else codebook_digest(book),
        "size": size,
        "max_tokens": max_tokens,
        "seed": seed,
    }
    materials = {
        "corpus": own.name,
        "credit": own.credit,
        "pairs": {key: pair.to_json() for key, pair in {**starter.pairs, **own.pairs}.items()},
        "codebooks": [book, *(load_codebook(name) for name in SHIPPED if name != book["name"])],
    }
    # The trials are shuffled, so a number says nothing of its trial.
    items = [runs.Item(f"trial-{n}", asdict(trial)) for n, trial in enumerate(trials, 1)]
    return runs.Plan(EXPERIMENT, settings, materials, lambda: items)
