"""Verdicts as text for a terminal."""

from collections import Counter
from collections.abc import Sequence

from jumpscope.scope.checking.documents import Comparison
from jumpscope.scope.checking.pairs import Verdict


def of_pair(verdict: Verdict) -> str:
    return "\n".join([_headline(verdict), *_details(verdict)])


def of_rows(verdicts: Sequence[Verdict]) -> str:
    lines = [f"{number}: {_headline(verdict)}" for number, verdict in enumerate(verdicts, 1)]
    return "\n".join([*lines, _tally(verdicts, "row")])


def of_documents(comparison: Comparison) -> str:
    lines = []
    for row in comparison.statements:
        statement = row.statement
        name = " ".join(filter(None, (statement.number or statement.kind, statement.label)))
        by_convention = f" (by the convention at {row.convention})" if row.convention else ""
        lines.append(f"{statement.at}: {name}: {_headline(row.verdict)}{by_convention}")
        if row.verdict.finding and row.source and row.rewrite:
            lines += [
                f"  source:   {row.source.at}, paired by {row.paired_by}",
                *_details(row.verdict),
            ]
    return "\n".join([*lines, _tally([row.verdict for row in comparison.statements], "statement")])


def _headline(verdict: Verdict) -> str:
    span = f'"{verdict.span}"' if verdict.span else None
    return " ".join(": ".join(filter(None, (verdict.pin, span, verdict.message))).split())


def _details(verdict: Verdict) -> list[str]:
    lines = []
    if verdict.pair:
        inferred = " (inferred)" if verdict.inferred else ""
        lines.append(f"  framings: {verdict.source_framing} → {verdict.target_framing}{inferred}")
    if verdict.translated is False:
        lines.append("  note:     not translated: the rewrite keeps its source's vocabulary")
    if verdict.clause:
        lines.append(f"  add:      {verdict.clause}")
    if verdict.counterexample:
        lines.append(f"  test on:  {verdict.counterexample}")
    return lines


def _tally(verdicts: Sequence[Verdict], noun: str) -> str:
    pins = Counter(verdict.pin for verdict in verdicts if verdict.pin)
    findings = sum(verdict.finding for verdict in verdicts)
    counts = [f"{pins[pin]} {pin}" for pin in ("stated", "implied", "missing") if pins[pin]]
    return (
        ", ".join([_counted(len(verdicts), noun), *counts]) + f"; {_counted(findings, 'finding')}"
    )


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
