"""The scope experiment, and the plan that puts a user's choices into it."""

from collections.abc import Sequence
from pathlib import Path

from jumpscope.errors import InputError
from jumpscope.runs import experiment as runs
from jumpscope.scope.choices import check_numbers, corpus_settings, digest, spread
from jumpscope.scope.corpora import Corpus, load_corpus
from jumpscope.scope.framings import load_framings, registered_keys
from jumpscope.scope.framings.catalog import PairSource
from jumpscope.scope.judging.codebook import QUEUES, SHIPPED, load_codebook
from jumpscope.scope.patterns import states_pin
from jumpscope.scope.rewriting.baselines import BASELINES
from jumpscope.scope.rewriting.conditions import condition_settings, load_conditions
from jumpscope.scope.rewriting.grading import grade, needs
from jumpscope.scope.rewriting.report import report

EXPERIMENT = runs.Experiment("scope", needs, grade, report, BASELINES)


def plan(
    corpus: str | Path = "starter",
    *,
    subset: str | None = None,
    limit: int | None = None,
    framings: PairSource | Sequence[PairSource] | None = None,
    screen: Path | None = None,
    conditions: str | Path | Sequence[str | Path] = "A",
    samples: int = 3,
    temperature: float = 1.0,
    max_tokens: int = 8192,
    codebook: str | Path = "repaired",
    queues: str | Sequence[str] = QUEUES,
    seed: int = 0,
) -> runs.Plan:
    """Plan to rewrite every item both ways, `samples` times under each condition.

    Every file is read and checked here, before any request is made.

    Args:
        corpus: `starter`, `meld` or a file. With `subset`, `framings` and `screen`, as in
            `load_corpus`.
        limit: Keep only so many items of each pair, evenly spaced.
        conditions: The paper's letters A to E, `guarded`, or text files. The first gives the
            headline figures.
        samples: Rewrites of each item in each direction, the paper's k.
        temperature: The rewriters'. Judges use their provider's default.
        max_tokens: The most in one reply, a rewriter's or a judge's.
        codebook: `repaired`, `original` or a TOML file.
        queues: Which of T, SE, X and PP the judges code.
        seed: For the report's resampling, and the order of statements in queue PP.
    """
    check_numbers(temperature, samples, limit=limit, max_tokens=max_tokens)
    chosen_queues = _queues(queues)
    named = [conditions] if isinstance(conditions, str | Path) else conditions
    templates, book = load_conditions(named), load_codebook(codebook)
    catalog = load_framings(framings)
    whole = load_corpus(corpus, subset="all", framings=catalog, screen=screen)
    part = load_corpus(corpus, subset=subset, framings=catalog, screen=screen)
    items = spread(part.items, limit)
    pairs = [pair.to_json() for pair in part.pairs.values()]
    rules = [book["flag"], book["instructions"]]
    settings = {
        **corpus_settings(whole, part),
        "limit": limit,
        "framings": digest(pairs) if framings or registered_keys() & part.pairs.keys() else None,
        "condition": condition_settings(templates),
        "samples": samples,
        "temperature": float(temperature),
        "max_tokens": max_tokens,
        "codebook": book["name"] if book["name"] in SHIPPED else digest(rules),
        "queue": chosen_queues,
        "seed": seed,
    }
    materials = {
        "corpus": part.name,
        "credit": part.credit,
        "pairs": pairs,
        "native": _native_counts(whole),
        "conditions": [list(condition) for condition in templates.items()],
        "codebook": book,
    }
    return runs.Plan(
        EXPERIMENT, settings, materials, lambda: (runs.Item(i.id, i.to_json()) for i in items)
    )


def _queues(names: str | Sequence[str]) -> list[str]:
    listed = names if isinstance(names, str) else ",".join(names)
    wanted = set(listed.upper().replace(",", " ").split())
    if not wanted or wanted - set(QUEUES):
        raise InputError(f'queues: cannot read "{listed}"; choose from {", ".join(QUEUES)}')
    if "X" in wanted and "SE" not in wanted:
        raise InputError("queues: X is given the codes of SE; add SE")
    return [queue for queue in QUEUES if queue in wanted]


def _native_counts(corpus: Corpus) -> dict[str, list[int]]:
    """As in the paper: the pair's own hypothesis, over the whole corpus and not just the subset."""
    counts = {key: [0, 0, 0] for key, pair in corpus.pairs.items() if pair.vertical}
    for item in corpus.items:
        if item.pair in counts:
            pin = corpus.pairs[item.pair].pins[0]
            for place, found in enumerate((states_pin(pin, item.a), states_pin(pin, item.b), 1)):
                counts[item.pair][place] += found
    return counts
