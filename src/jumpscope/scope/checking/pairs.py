"""Checking a source against its rewrite, one pair or a file of them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Literal

from jumpscope.errors import InputError, JumpscopeError
from jumpscope.files import read_csv, read_json_lines
from jumpscope.scope.checking.inference import Route, Vocabulary, is_translated, stays_general
from jumpscope.scope.checking.lexicon import lexicon_of
from jumpscope.scope.checking.reading import Mention, Reading, Status, check_length, read_pin
from jumpscope.scope.framings import Catalog, Pair, load_framings, registered_keys
from jumpscope.scope.framings.catalog import PairSource

Framings = Catalog | PairSource | Iterable[PairSource] | None
Direction = Literal["abstracting", "specialising", "level"]

_SET_ASIDE = {
    "negated": "is denied",
    "comparison": "is only a comparison",
    "example": "is only an example",
    "alternative": "is only one alternative",
    "conclusion": "is a conclusion, not a hypothesis",
    "remark": "is only a remark on a special case",
    "other object": "is said of another object",
    "in passing": "does not read as a hypothesis of the claim",
}


@dataclass(frozen=True)
class Verdict:
    """What `check` found. Its fields are the keys of the command's JSON."""

    pin: Status | None  # None where the pair has no pin, or the framings cannot be told
    span: str | None  # a literal quote
    finding: bool  # whether `--strict` fails on it
    message: str
    source_framing: str | None = None
    target_framing: str | None = None
    pair: str | None = None
    direction: Direction | None = None
    weaker: str | None = None
    clause: str | None = None  # what to add
    counterexample: str | None = None  # where the wider claim may fail
    inferred: bool = False  # the framings were not both named
    translated: bool | None = None  # False if the rewrite never left its source's vocabulary

    def to_json(self) -> dict[str, Any]:
        return dict(vars(self))


UNKNOWN_FRAMINGS = Verdict(
    None, None, True, "cannot tell the framings from the text; name them with --from and --to"
)


class Checker:
    """Checks rewrites against a catalog of pairs."""

    def __init__(self, framings: Framings = None) -> None:
        self.catalog = framings if isinstance(framings, Catalog) else load_framings(framings)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.catalog.values())

    def check(self, source: str, rewrite: str, start: str | None, target: str | None) -> Verdict:
        check_length(max(source, rewrite, key=len))
        if not rewrite.strip():
            return Verdict("missing", None, True, "the rewrite is empty")
        route = self.route(source, rewrite, start, target)
        if route is None:
            return UNKNOWN_FRAMINGS
        pair = self.catalog[route[0]]
        reading = read_pin(rewrite, pair) if pair.vertical else None
        moved = is_translated(source, rewrite, pair, forward=route[1]) if source else None
        return replace(
            verdict(pair, route[1], reading, rewrite),
            inferred=not (start and target),
            translated=moved,
        )

    def route(
        self, source: str, rewrite: str, start: str | None, target: str | None
    ) -> Route | None:
        """The pair and direction: as named, or else as the vocabulary shows."""
        if start and target:
            pair, forward = self.catalog.find(start, target)
            return pair.key, forward
        routes = [
            (pair.key, forward)
            for pair in self.catalog.values()
            for forward, (a, b) in ((True, (pair.a, pair.b)), (False, (pair.b, pair.a)))
            if (not start or a.is_called(start)) and (not target or b.is_called(target))
        ]
        if not routes:
            self.catalog.find(start or target or "", start or target or "")  # raises, with a hint
        if len(routes) == 1:
            return routes[0]
        return self.vocabulary.infer(source, rewrite, routes)


@cache
def _shipped() -> Checker:
    return Checker()


def check(
    source: str,
    rewrite: str,
    source_framing: str | None = None,
    target_framing: str | None = None,
    *,
    framings: Framings = None,
) -> Verdict:
    """Does `rewrite` state the hypothesis that the vocabulary of `source` implied?

    Framings that are not named are inferred. `framings` adds pairs of your own.

    >>> found = check("Every vector space has a basis.", "Every R-module is free.")
    >>> found.pin, found.target_framing
    ('missing', 'module theory')
    """
    checker = Checker(framings) if framings or registered_keys() else _shipped()
    return checker.check(source, rewrite, source_framing, target_framing)


def check_file(
    path: Path | str,
    source_framing: str | None = None,
    target_framing: str | None = None,
    *,
    framings: Framings = None,
) -> list[Verdict]:
    """`check` each row of a JSON Lines or CSV file, in order. A row's own framings come first."""
    checker, verdicts = Checker(framings), []
    for where, (source, rewrite, start, target) in read_rows(Path(path)):
        try:
            named = start or source_framing, target or target_framing
            verdicts.append(checker.check(source, rewrite, *named))
        except JumpscopeError as error:
            raise type(error)(f"{where}: {error}") from None
    if not verdicts:
        raise InputError(f"{path}: no rows; each needs a source and a rewrite")
    return verdicts


def read_rows(path: Path) -> Iterator[tuple[str, list[str]]]:
    """Each row's place, then its source, rewrite and two framings; empty where absent."""
    read = read_csv if path.suffix.lower() in (".csv", ".tsv") else read_json_lines
    keys = ("source", "rewrite", "source_framing", "target_framing")
    for where, row in read(path, ["rewrite"]):
        for key in keys:
            if not isinstance(row.get(key), str | None):
                raise InputError(f'{where}: "{key}" must be text')
        yield where, [(row.get(key) or "").strip() for key in keys]


def verdict(pair: Pair, forward: bool, reading: Reading | None, rewrite: str = "") -> Verdict:
    """What a reading means in one direction. A pair that is not vertical has no reading."""
    start, target = (pair.a, pair.b) if forward else (pair.b, pair.a)
    route = (start.name, target.name, pair.key)
    if reading is None:
        message = f"a {pair.kind} pair has no standing hypothesis to lose"
        return Verdict(None, None, False, message, *route, "level")
    direction: Direction = "abstracting" if forward else "specialising"
    if not forward and not (reading.pin == "missing" and stays_general(rewrite, pair)):
        stated = reading.pin == "stated"
        message = f"the vocabulary of {target.name} carries the hypothesis that {pair.hypothesis}"
        message += ", so there is no need to state it" if stated else ""
        pin: Status = "stated" if stated else "implied"
        span = reading.span if stated else None
        return Verdict(pin, span, False, message, *route, direction)
    if reading.pin == "stated":
        message = f"the rewrite says that {pair.hypothesis}"
        return Verdict("stated", reading.span, False, message, *route, direction)
    table = lexicon_of(pair).table
    advice = table.clause or f"Assume that {pair.hypothesis}.", table.counterexample or None
    found = reading.pin, reading.span, True, _shortfall(pair, reading)
    return Verdict(*found, *route, direction, reading.weaker, *advice)


def _shortfall(pair: Pair, reading: Reading) -> str:
    if reading.pin == "implied":
        return f"only the notation suggests that {pair.hypothesis}"
    reasons = [f"the rewrite does not assume that {pair.hypothesis}"]
    if reading.weaker:
        reasons.append(f'"{reading.weaker}" is a weaker hypothesis')
    if reading.set_aside:
        reasons.append(_why_set_aside(reading.set_aside))
    return "; ".join(reasons)


def _why_set_aside(mention: Mention) -> str:
    return f'"{mention.span}" {_SET_ASIDE[mention.role]}'
