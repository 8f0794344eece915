"""What `jumpscope chain certify` says of a chain, as JSON and as text."""

from collections.abc import Iterable, Iterator
from typing import Any

from jumpscope.certify.figures import number_text
from jumpscope.certify.notation.syntax import shortened
from jumpscope.jump.chains.chain import Chain
from jumpscope.jump.chains.prediction import chances
from jumpscope.jump.chains.survey import Survey

MAX_LINES = 20


def summary(chain: Chain, surveyed: Survey) -> dict[str, Any]:
    """The classes of the first stage are numbered from 1, the smallest first."""
    first, odds = chain.first, chances(chain, surveyed).to_json()
    return {
        "stages": chain.length,
        "classes": len(surveyed.classes),
        "admissible": sum(each.size for each in surveyed.classes),
        "commitments": [
            {"class": number, "sizes": {x: functor.sizes[x] for x in first.hidden}, "tables": size}
            | {"arrows": {a: t for a, t in functor.tables.items() if a not in first.data}}
            for number, (functor, size) in enumerate(surveyed.classes, 1)
        ],
        "internal_chance": odds["internal"],
        "predictive_chance": odds["predictive"],
        "predicted": None if surveyed.truth is None else surveyed.truth + 1,
        "balanced": surveyed.balanced,
        "branches": [
            {
                "outcomes": chain.names(history),
                "survivors": [sorted(i + 1 for i in kept) for kept in surveyed.survivors(history)],
                "stabilises": surveyed.stabilises(history),
            }
            for history in surveyed.branches
        ],
    }


def summary_text(row: dict[str, Any]) -> str:
    tables, classes = counted(row["admissible"], "table"), counted(row["classes"], "class")
    lines = [f"{counted(row['stages'], 'stage')}; stage 1 admits {tables} in {classes}"]
    lines += _at_most(map(_class_line, row["commitments"]))
    lines.append(f"chance of an internally correct answer: {_chance(row['internal_chance'])}")
    if row["predicted"]:
        chance = _chance(row["predictive_chance"])
        lines.append(f"the probes single out class {row['predicted']}; chance: {chance}")
    lines += _at_most(map(_branch_line, row["branches"]))
    if row["branches"]:
        lines.append(_BALANCE[row["balanced"]])
    return "\n  ".join(lines)


def counted(number: int, noun: str) -> str:
    """
    >>> counted(1, "class"), counted(1200, "class")
    ('1 class', '1,200 classes')
    """
    ending = "" if number == 1 else "es" if noun.endswith("s") else "s"
    return f"{number_text(number)} {noun}{ending}"


_BALANCE = {
    True: "balanced: at every stage, any commitment can be spared and any can be refuted",
    False: "not balanced: whether a commitment is refuted depends on which one it is",
}


def _class_line(commitment: dict[str, Any]) -> str:
    sizes = ", ".join(f"size({x}) = {size}" for x, size in commitment["sizes"].items())
    return (
        f"class {commitment['class']}: {shortened(sizes)}; {counted(commitment['tables'], 'table')}"
    )


def _branch_line(branch: dict[str, Any]) -> str:
    shown = ", ".join(filter(None, branch["outcomes"]))
    sets = (shortened(", ".join(map(str, kept))) for kept in branch["survivors"])
    return (
        f"survivors{f' under {shown}' if shown else ''}: {' -> '.join(f'{{{s}}}' for s in sets)};"
        f" stable from stage {branch['stabilises']}"
    )


def _chance(chance: dict[str, Any]) -> str:
    if chance["value"] is None:
        return f"between {chance['low']:.3g} and {chance['high']:.3g}"
    return f"{'' if chance['kind'] == 'exact' else 'about '}{chance['value']:.3g}"


def _at_most(lines: Iterable[str]) -> Iterator[str]:
    for number, line in enumerate(lines):
        if number == MAX_LINES:
            yield "... (--json has them all)"
            return
        yield line
