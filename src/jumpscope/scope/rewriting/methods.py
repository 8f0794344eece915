"""A paragraph for a paper, from a run's own settings."""

from collections.abc import Sequence

from jumpscope.scope.rewriting.conditions import GUARDED
from jumpscope.scope.rewriting.series import Series
from jumpscope.scope.rewriting.study import VERTICAL
from jumpscope.scope.translating.guard import ATTEMPTS


def methods(run: Sequence[Series]) -> str:
    study, records = run[0].study, run[0].records
    items = len({record.item for record in records})
    vertical = len({record.item for record in records if record.direction in VERTICAL})
    scorable = len({record.item for record in records if record.scorable})
    credit = f" ({study.credit})" if study.credit else ""
    sentences = [
        f"We used {items} items of the corpus {study.corpus}{credit}, {vertical} of them vertical.",
        f"Each was rewritten in both directions by {', '.join(study.models)} under "
        f"condition{'s' * (len(study.conditions) > 1)} {', '.join(study.conditions)}, with "
        f"k = {study.samples}, one request for each rewrite and no system prompt, asking for "
        f"temperature {study.sampling.temperature:g} and at most {study.sampling.max_tokens} "
        "tokens. Truncated, empty and refused replies were left out and are counted apart.",
        f"Promotion and retention were measured by fixed patterns on {scorable} scorable items.",
    ]
    if GUARDED in study.conditions:
        sentences.append(
            "Under the guarded condition the prompt named the standing hypothesis, and each reply "
            f"was checked by jumpscope's detector and asked for again at most {ATTEMPTS - 1} "
            "times; the best attempt was measured whether or not it passed."
        )
    if own := [p.title for p in study.pairs.values() if not all(pin.frozen for pin in p.pins)]:
        sentences.append(f"The patterns for {', '.join(own)} are not the scope paper's.")
    if study.judges:
        queues = [queue for queue in study.queues if queue != "PP" or len(study.conditions) > 1]
        sentences.append(
            f"Rewrites were coded by {', '.join(judge.model for judge in study.judges)}, blind to "
            f"model and condition, in queues {', '.join(queues)} under the "
            f"{study.judges[0].codebook['name']} codebook. Identical rewrites of an item were "
            "coded once, and a code not given in three attempts was treated as missing."
        )
    sentences.append(
        "The unit of analysis is the item. Rates have 95% Clopper–Pearson intervals at the "
        "effective sample size; paired contrasts use sign-flip tests and a bootstrap over items "
        f"stratified by pair (seed {study.seed}), with Holm's correction in each family."
    )
    return " ".join(sentences)
