"""The round-trip experiment, and the plan that puts a user's choices into it."""

from collections.abc import Sequence
from pathlib import Path

from jumpscope.errors import InputError, LimitError
from jumpscope.runs import experiment as runs
from jumpscope.runs.messages import Reply, Request
from jumpscope.scope.choices import check_numbers, corpus_settings, digest, spread
from jumpscope.scope.corpora import load_corpus
from jumpscope.scope.framings import load_framings, registered_keys, spelling
from jumpscope.scope.framings.catalog import PairSource
from jumpscope.scope.judging.codebook import load_codebook
from jumpscope.scope.mechanical import RULES
from jumpscope.scope.register.scoring import MAX_ITEMS
from jumpscope.scope.rewriting.conditions import GUARDED, condition_settings, load_conditions
from jumpscope.scope.roundtrip.chains import grade, needs
from jumpscope.scope.roundtrip.design import IDENTITY, KINDS
from jumpscope.scope.roundtrip.report import report

MAX_HOPS = 50


def _baseline(name: str) -> runs.Baseline:
    def reply(request: Request, case: runs.Case) -> Reply:
        graded, first = grade(case), request.slot._replace(attempt=0)
        route, hop = next(
            (route, hop)
            for route, hops in graded.chains.items()
            for hop in hops
            if route.slot(hop.number) == first
        )
        to_b = route.is_at_b(hop.number)
        if name == "gold":
            return Reply(graded.item.b if to_b else graded.item.a)
        rule = RULES["copy" if route.kind == IDENTITY else name]
        return Reply(rule(hop.source, graded.pair, to_b))

    return reply


BASELINES = {name: _baseline(name) for name in sorted([*RULES, "gold"])}
EXPERIMENT = runs.Experiment("roundtrip", needs, grade, report, BASELINES)


def plan(
    corpus: str | Path = "starter",
    *,
    subset: str | None = None,
    limit: int | None = 2,
    framings: PairSource | Sequence[PairSource] | None = None,
    screen: Path | None = None,
    conditions: str | Path | Sequence[str | Path] = "A",
    chains: str | Sequence[str] = KINDS,
    hops: int = 4,
    samples: int = 1,
    temperature: float = 1.0,
    max_tokens: int = 8192,
) -> runs.Plan:
    """Plan chains of `hops` rewrites from both sides of every item.

    Args:
        chains: `round-trip` goes to the other framing and back; `identity` stays in one.

    The others are as in the scope experiment's `plan`.
    """
    check_numbers(temperature, samples, limit=limit, hops=hops, max_tokens=max_tokens)
    if hops > MAX_HOPS:
        raise LimitError(f"hops: {hops} is past the limit of {MAX_HOPS}")
    named = [conditions] if isinstance(conditions, str | Path) else conditions
    templates, kinds = load_conditions(named), _kinds(chains)
    if kinds == [IDENTITY] and GUARDED in templates:
        raise InputError("conditions: guarded needs two framings; add --chain round-trip")
    catalog = load_framings(framings)
    whole = load_corpus(corpus, subset="all", framings=catalog, screen=screen)
    part = load_corpus(corpus, subset=subset, framings=catalog, screen=screen)
    items, native = spread(part.items, limit), spread(whole.items, MAX_ITEMS)
    pairs = [pair.to_json() for pair in part.pairs.values()]
    settings = {
        **corpus_settings(whole, part),
        "limit": limit,
        "framings": digest(pairs) if framings or registered_keys() & part.pairs.keys() else None,
        "condition": condition_settings(templates),
        "chain": kinds,
        "hops": hops,
        "samples": samples,
        "temperature": float(temperature),
        "max_tokens": max_tokens,
    }
    materials = {
        "corpus": part.name,
        "credit": part.credit,
        "pairs": pairs,
        "prose": {key: {i.id: [i.a, i.b] for i in native if i.pair == key} for key in part.pairs},
        "conditions": [list(condition) for condition in templates.items()],
        "codebook": load_codebook(),
    }
    return runs.Plan(
        EXPERIMENT, settings, materials, lambda: (runs.Item(i.id, i.to_json()) for i in items)
    )


def _kinds(names: str | Sequence[str]) -> list[str]:
    listed = names if isinstance(names, str) else ",".join(names)
    wanted = set(map(spelling, listed.split(",")))
    if not wanted <= set(map(spelling, KINDS)):
        raise InputError(f'chains: cannot read "{listed}"; choose from {", ".join(KINDS)}')
    return [kind for kind in KINDS if spelling(kind) in wanted]
