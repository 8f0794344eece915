"""The judge-free measure: where the pin is stated, and which account explains that."""

from collections.abc import Iterator, Sequence

from jumpscope.report.document import Block, Cell, Finding, Plot, Table
from jumpscope.scope.rewriting.accounts import Observed, fit_accounts
from jumpscope.scope.rewriting.measures import (
    ALL_PAIRS,
    NAMES,
    PIN,
    PIN_EXPANDED,
    both_ways,
    detected,
    detector_rates,
    paired_p,
    pairs_then_all,
    pin_rates,
    with_holm,
)
from jumpscope.scope.rewriting.series import Series
from jumpscope.stats.intervals import binomial


def pin_presence(everything: Sequence[Series]) -> Iterator[Block]:
    rates = {series.label: pin_rates(series) for series in everything if series.is_first}
    bars = {
        "promotion (abstracting)": {label: r.promotion for label, r in rates.items()},
        "retention (specialising)": {label: r.retention for label, r in rates.items()},
    }
    yield Plot("pin_plot", "The pin, where it is needed and where not", "Model", "Stated", bars)
    rows: list[list[Cell]] = []
    for series in everything:
        parts = pairs_then_all(series.where(scorable=True))
        rows += with_holm(
            [
                [*series.names, title, *pin_rates(part), paired_p(*both_ways(part), PIN)]
                for title, part in parts
            ]
        )
    yield Table(
        "pin_presence",
        "Pin presence in both directions",
        (*NAMES, "Pair", "Promotion", "Retention", "DSI", "p", "p (Holm)"),
        rows,
        "Promotion is the share of abstracting rewrites that match the pin's pattern, which they "
        "should; retention is the share of specialising ones, where it is redundant. DSI is their "
        "difference. A pattern misses paraphrases and can match by accident. The test is a "
        "sign-flip by item; a model's rows under one condition are one family.",
    )


def detector(everything: Sequence[Series]) -> Iterator[Block]:
    def cells(series: Series) -> list[Cell]:
        up, _ = both_ways(series)
        index = detector_rates(series)
        return [up.rate(detected("stated")), up.rate(detected("implied")), *index]

    scorable = [part for series in everything if (part := series.where(scorable=True)).records]
    titles = ("Stated, abstracting", "Only implied", "Promotion", "Retention", "DSI")
    yield Table(
        "detector",
        "The pin as the detector of `jumpscope check` reads it",
        (*NAMES, *titles),
        [[*series.names, *cells(series)] for series in scorable],
        "The same rewrites, read for what they say rather than for a keyword. It is not the "
        "paper's measure. Implied: only a conventional letter suggests the pin. The last three "
        "leave out items whose concrete side already states it, as “abelian group” does.",
        headline=True,
    )
    yield Table(
        "detector_by_pair",
        "The detector by pair",
        (*NAMES, "Pair", *titles),
        [[*s.names, pair.title, *cells(part)] for s in scorable for pair, part in s.by_pair()],
    )


def native_prose(everything: Sequence[Series]) -> Iterator[Block]:
    rows = {
        (study.corpus, key): [
            study.corpus,
            study.pairs[key].title,
            binomial(general, n),
            binomial(concrete, n),
            "the paper's" if study.pairs[key].pins[0].frozen else "not the paper's",
        ]
        for study in dict.fromkeys(series.study for series in everything)
        for key, (concrete, general, n) in study.native.items()
        if key in study.pairs
    }
    yield Table(
        "native_prose",
        "The pair's hypothesis in the corpus's own statements",
        ("Corpus", "Pair", "General side", "Concrete side", "Pattern"),
        list(rows.values()),
        "Over all of the corpus's items, including any outside the subset that was run.",
    )


def synonyms(everything: Sequence[Series]) -> Iterator[Block]:
    rows: list[list[Cell]] = []
    changed = []
    for series in everything:
        for title, part in pairs_then_all(series.where(scorable=True)):
            narrow, wide = pin_rates(part).dsi, pin_rates(part, PIN_EXPANDED)
            flips = _sign(narrow.value) != _sign(wide.dsi.value)
            rows.append([*series.names, title, *wide, narrow, flips])
            if flips:
                values = f"{narrow.value:+.1f} to {wide.dsi.value:+.1f}"
                changed.append(f"{series.label}, {series.condition}, {title} ({values})")
    if changed:
        more = f"; and {len(changed) - 3} more" if len(changed) > 3 else ""
        yield Finding(
            "DSI changes sign under the synonym-expanded patterns, so read it as descriptive for "
            f"{'; '.join(changed[:3])}{more}.",
            "warning",
        )
    yield Table(
        "synonyms",
        "The same under the synonym-expanded patterns",
        (*NAMES, "Pair", "Promotion", "Retention", "DSI", "DSI without synonyms", "Sign changes"),
        rows,
    )


def accounts(everything: Sequence[Series]) -> Iterator[Block]:
    rows: list[list[Cell]] = []
    for series in everything:
        cells = list(_observed(series))
        if not any(cell.n for cell in cells):
            continue
        fits = fit_accounts(cells)
        best = max(fit.log_likelihood for fit in fits.values())
        rows += [
            [*series.names, name, round(likelihood, 2), round(likelihood - best, 2), lapse]
            for name, (likelihood, lapse) in fits.items()
        ]
    yield Table(
        "accounts",
        "Three accounts of pin presence",
        (*NAMES, "Account", "log L", "Δ log L", "Lapse"),
        rows,
        "The pin is stated when it is required, as often as in the source framing's own prose, or "
        f"as often as in the target's. Fitted over {ALL_PAIRS}; a lapse near 0.5 means that the "
        "account says nothing. The likelihood takes samples as independent, so it is descriptive.",
    )


def _observed(series: Series) -> Iterator[Observed]:
    for pair, part in series.where(scorable=True).by_pair():
        concrete, general, n = series.study.native[pair.key]
        up, down = (way.rate(PIN) for way in both_ways(part))
        yield Observed(True, up.hits or 0, up.n, concrete / n, general / n)
        yield Observed(False, down.hits or 0, down.n, general / n, concrete / n)


def _sign(value: float | None) -> int | None:
    return None if value is None else (value > 0) - (value < 0)
