"""A certification as a JSON row and as lines for the terminal."""

from collections.abc import Iterable, Iterator, Sequence
from time import monotonic
from typing import Any, NamedTuple

from jumpscope.category import Functor
from jumpscope.certify.certification import DEFAULT_TIMEOUT, Certification, certify
from jumpscope.certify.clock import share_of
from jumpscope.certify.constraints import Constraint
from jumpscope.certify.controls import Control, matched_controls
from jumpscope.certify.counting import CountEstimate
from jumpscope.certify.decision import kan_breaks
from jumpscope.certify.figures import count_text, number_text
from jumpscope.certify.instance import SIDES, Instance, Side
from jumpscope.certify.integrity import FLOOR, ConstraintCheck, Integrity, integrity
from jumpscope.certify.notation.syntax import shortened

MAX_LINES = 40
MAX_WIDTH = 300


class Summary(NamedTuple):
    certification: Certification
    controls: Sequence[Control]
    integrity: Integrity | None

    def row(self) -> dict[str, Any]:
        """`extensions`, `admissible` and `chance` are exact or null; see also `estimates`."""
        return _row(*self)

    def text(self) -> str:
        return _text(*self)


def examine(
    instance: Instance,
    *,
    with_integrity: bool = False,
    timeout: float = DEFAULT_TIMEOUT,
    seed: int = 0,
) -> Summary:
    """All that the `certify` command reports: a jump comes with its matched controls."""
    started = monotonic()
    result = certify(instance, timeout=timeout * (0.6 if with_integrity else 0.95), seed=seed)
    controls = []
    if result.verdict == "jump":
        deadline = share_of(started + timeout, 0.3 if with_integrity else 1)
        controls = matched_controls(instance, deadline=deadline)
    left = started + timeout - monotonic()
    checks = integrity(instance, timeout=left, seed=seed) if with_integrity else None
    return Summary(result, controls, checks)


def _row(
    result: Certification, controls: Sequence[Control], checks: Integrity | None
) -> dict[str, Any]:
    instance, decision = result.instance, result.decision
    chance = result.chance.to_json() if result.chance else None
    exact_chance = chance["value"] if chance and chance["kind"] == "exact" else None
    estimates: dict[str, object] = {
        "extensions": _inexact(result.extension_count),
        "admissible": _inexact(result.admissible_count),
        "chance": chance if exact_chance is None else None,
    }
    row: dict[str, Any] = {
        "verdict": result.verdict,
        "reason": decision.reason,
        "extensions": result.extensions,
        "admissible": result.admissible,
        "classes": result.classes,
        "classes_exact": result.classes_exact,
        "chance": exact_chance,
        "estimates": {name: figure for name, figure in estimates.items() if figure},
        **{side: {x: instance.kan(side).sizes[x] for x in instance.hidden} for side in SIDES},
        **{f"{side}_breaks": _texts(kan_breaks(instance, side)) for side in SIDES},
        "kan": list(decision.kan),
        "conflict": None if decision.conflict is None else _texts(decision.conflict),
        "witnesses": {name: _tables(instance, functor) for name, functor in _witnesses(result)},
        "controls": {
            control.side: {"constraints": _texts(control.instance.constraints)}
            if control.instance
            else {"unavailable": control.reason}
            for control in controls
        },
    }
    return row | ({"integrity": integrity_row(checks)} if checks else {})


def integrity_row(checks: Integrity) -> dict[str, Any]:
    """The checks as plain data. A result that time did not allow is null."""
    found = checks.propagation
    return {
        "floor": float(FLOOR),
        "constraints": [
            {
                "constraint": str(check.constraint),
                "alone": check.alone.to_json() if check.alone else None,
                "meets_floor": check.meets_floor,
                "redundant": check.redundant,
                "needed_for_bound": check.needed_for_bound,
            }
            for check in checks.constraints
        ],
        "propagation": found
        and {
            "solves": found.solves,
            "lookahead_solves": found.lookahead_solves,
            "decided": found._asdict(),
        },
        "effort": checks.effort._asdict() if checks.effort else None,
    }


def _text(result: Certification, controls: Sequence[Control], checks: Integrity | None) -> str:
    instance = result.instance
    entries = {
        "extensions": [count_text(result.extension_count)],
        "admissible": [count_text(result.admissible_count)],
        "classes": [f"{'' if result.classes_exact else 'at least '}{result.classes}"],
        "chance": [str(result.chance or ("none" if result.extensions == 0 else "unknown"))],
        **{side.title(): [_kan_text(instance, side)] for side in SIDES},
        **{name: _table_lines(instance, functor) for name, functor in _witnesses(result)},
        **{f"{c.side.title()} control": [_control_text(c)] for c in controls},
        **(_integrity_lines(checks) if checks else {}),
    }
    lines = [f"{result.verdict}: {result.decision.reason}"]
    for label, values in entries.items():
        if len(values) > MAX_LINES:
            values = [*values[:MAX_LINES], f"and {len(values) - MAX_LINES:,} more lines in --json"]
        for index, value in enumerate(values):
            lines.append(f"  {'' if index else label:<13}{shortened(value, MAX_WIDTH)}")
    return "\n".join(lines)


def _texts(constraints: Iterable[Constraint]) -> list[str]:
    return [str(constraint) for constraint in constraints]


def _inexact(count: CountEstimate | None) -> dict[str, Any] | None:
    if count is None or count.kind == "exact":
        return None
    return {"kind": count.kind, "value": count.value, "low": count.low, "high": count.high}


def _witnesses(result: Certification) -> Iterator[tuple[str, Functor]]:
    names = ["answer"] if result.answer else ["one_class", "another"]
    yield from zip(names, (found.functor for found in result.decision.found), strict=False)
    if result.decision.oversized:
        yield "oversized", result.decision.oversized


def _tables(instance: Instance, functor: Functor) -> dict[str, Any]:
    """Hidden elements are called 0, 1, 2 and so on."""
    names = {x: [str(i) for i in range(functor.sizes[x])] for x in instance.hidden}
    names |= {x: list(elements) for x, elements in instance.observed.items()}
    return {
        "sets": {x: names[x] for x in instance.hidden},
        "tables": {
            arrow: {names[source][i]: names[target][j] for i, j in enumerate(functor.tables[arrow])}
            for arrow, (source, target) in instance.category.arrows.items()
            if arrow not in instance.data
        },
    }


def _table_lines(instance: Instance, functor: Functor) -> list[str]:
    named = _tables(instance, functor)
    return [f"{x} = {{{', '.join(names)}}}" for x, names in named["sets"].items()] + [
        f"{arrow}: {', '.join(f'{x} -> {y}' for x, y in table.items())}"
        for arrow, table in named["tables"].items()
    ]


def _kan_text(instance: Instance, side: Side) -> str:
    kan = instance.kan(side)
    sizes = ", ".join(
        f"size({x}) "
        + ("too large to count" if (n := kan.sizes[x]) is None else f"= {number_text(n)}")
        for x in instance.hidden
    )
    notes = [sizes] if sizes else []
    if any((kan.sizes[x] or 0) > instance.bound for x in instance.hidden):
        notes.append("exceeds the bound")
    if broken := _texts(kan_breaks(instance, side)):
        notes.append(f"breaks {', '.join(broken)}")
    elif kan.functor:
        notes.append("breaks no constraint")
    return "; ".join(notes)


def _control_text(control: Control) -> str:
    if control.instance:
        return ", ".join(_texts(control.instance.constraints))
    return f"unavailable: {control.reason}"


def _integrity_lines(checks: Integrity) -> dict[str, list[str]]:
    propagation, effort = "unknown", "unknown"
    if found := checks.propagation:
        plain, ahead = (
            "finds the answer" if share == 1 else f"decides {int(100 * share)}% of the unknowns"
            for share in found
        )
        propagation = f"alone it {plain}; with one step of look-ahead it {ahead}"
    if checks.effort:
        effort = ", ".join(f"{n:,} {name}" for name, n in checks.effort._asdict().items())
    return {
        "constraints": [_check_text(check) for check in checks.constraints],
        "propagation": [propagation],
        "solver": [effort],
    }


def _check_text(check: ConstraintCheck) -> str:
    notes = [f"{check.constraint}: alone it leaves a share of {check.alone or 'unknown'}"]
    if check.meets_floor is False:
        notes.append(f"under the floor of {float(FLOOR)}")
    if check.redundant is None:
        notes.append("redundancy unknown")
    elif check.redundant:
        notes.append("only entails the bound" if check.needed_for_bound else "redundant")
    return "; ".join(notes)
