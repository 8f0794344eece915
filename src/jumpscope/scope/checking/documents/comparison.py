"""Checking each statement of a rewritten document against its original."""

from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from jumpscope.errors import InputError, LimitError
from jumpscope.scope.checking.documents.conventions import (
    Governed,
    governed_statements,
    read_governed,
)
from jumpscope.scope.checking.documents.pairing import PairedBy, pair_up
from jumpscope.scope.checking.documents.parts import Location, Statement
from jumpscope.scope.checking.inference import Route
from jumpscope.scope.checking.pairs import UNKNOWN_FRAMINGS, Checker, Framings, Verdict, verdict
from jumpscope.scope.checking.reading import MAX_CHARACTERS

LATEX = (".tex", ".ltx", ".latex")
MARKDOWN = (".md", ".markdown", ".qmd", ".rmd")


@dataclass(frozen=True)
class StatementVerdict:
    source: Statement | None  # None for a statement that only the rewrite has
    rewrite: Statement | None  # None for one that only the original has
    verdict: Verdict
    paired_by: PairedBy | None = None
    convention: Location | None = None  # where the pin is stated, if not in the statement

    @property
    def statement(self) -> Statement:
        """The statement to point at: the rewrite, where there is one."""
        statement = self.rewrite or self.source
        assert statement
        return statement

    def to_json(self) -> dict[str, Any]:
        return {
            **self.statement.at._asdict(),
            "kind": self.statement.kind,
            "label": self.statement.label or None,
            "source_at": str(self.source.at) if self.source else None,
            "paired_by": self.paired_by,
            "convention_at": str(self.convention) if self.convention else None,
            **self.verdict.to_json(),
        }


@dataclass(frozen=True)
class Comparison:
    statements: list[StatementVerdict]
    warnings: list[str]

    @property
    def findings(self) -> list[StatementVerdict]:
        return [row for row in self.statements if row.verdict.finding]


def check_documents(
    before: Path | str,
    after: Path | str,
    source_framing: str | None = None,
    target_framing: str | None = None,
    *,
    framings: Framings = None,
) -> Comparison:
    """Check each statement of `after` against its partner in `before`; LaTeX or Markdown.

    Every statement of either document is in the result, paired or not.
    """
    warnings: list[str] = []
    old, new = _read(Path(before), warnings), _read(Path(after), warnings)
    if not old and not new:
        raise InputError(f"{before} and {after}: no theorem, lemma, definition or the like found")
    pairs = pair_up([g.statement for g in old], [g.statement for g in new])
    checker, named = Checker(framings), (source_framing, target_framing)
    routes = _routes(checker, {i: (old[j], new[i]) for i, (j, _) in pairs.items()}, named)
    rows = []
    for index, rewrite in enumerate(new):
        if index not in pairs:
            rows.append(StatementVerdict(None, rewrite.statement, _unpaired(before)))
            continue
        source, paired_by = old[pairs[index][0]], pairs[index][1]
        found, convention = _check(checker, source, rewrite, routes[index])
        found = replace(found, inferred=bool(found.pair) and not all(named))
        rows.append(
            StatementVerdict(source.statement, rewrite.statement, found, paired_by, convention)
        )
    taken = {index for index, _ in pairs.values()}
    left = (source.statement for index, source in enumerate(old) if index not in taken)
    rows += [StatementVerdict(statement, None, _unpaired(after)) for statement in left]
    return Comparison(rows, warnings)


def _read(path: Path, warnings: list[str]) -> list[Governed]:
    # Each parser is imported only for its own format.
    if path.suffix.lower() in LATEX:
        from jumpscope.scope.checking.documents.latex import read_latex

        parts, problems = read_latex(path)
        warnings += problems
    elif path.suffix.lower() in MARKDOWN:
        from jumpscope.scope.checking.documents.markdown import read_markdown

        parts = read_markdown(path)
    else:
        raise InputError(f"{path}: a document's name must end in .tex or .md")
    statements = governed_statements(parts)
    for governed in statements:
        if len(_with_conventions(governed)) > MAX_CHARACTERS:
            limit = f"the limit of {MAX_CHARACTERS:,} characters"
            raise LimitError(f"{governed.statement.at}: this statement is longer than {limit}")
    return statements


def _routes(
    checker: Checker,
    pairs: dict[int, tuple[Governed, Governed]],
    named: tuple[str | None, str | None],
) -> dict[int, Route | None]:
    """Each pair's own route; where its words do not tell, the commonest in the document."""
    routes = {
        index: checker.route(old.statement.text, new.statement.text, *named)
        or checker.route(_with_conventions(old), _with_conventions(new), *named)
        for index, (old, new) in pairs.items()
    }
    commonest = Counter(filter(None, routes.values())).most_common(1)
    return {
        index: route or (commonest[0][0] if commonest else None) for index, route in routes.items()
    }


def _check(
    checker: Checker, source: Governed, rewrite: Governed, route: Route | None
) -> tuple[Verdict, Location | None]:
    old, new = _with_conventions(source), _with_conventions(rewrite)
    same_words = source.statement.text.split() == rewrite.statement.text.split()
    if old.split() == new.split() or (same_words and not source.conventions):
        return Verdict(None, None, False, "unchanged"), None
    if route is None:
        return UNKNOWN_FRAMINGS, None
    pair, forward = checker.catalog[route[0]], route[1]
    if not pair.vertical:
        return verdict(pair, forward, None), None
    reading, convention = read_governed(rewrite, pair)
    words = f"{source.statement.text}\n\n{rewrite.statement.text}"
    if reading.pin == "missing" and not checker.vocabulary.touches(words, pair):
        return Verdict(None, None, False, f"uses no vocabulary of {pair.title}"), None
    return verdict(pair, forward, reading, new), convention


def _with_conventions(governed: Governed) -> str:
    return "\n\n".join([*(c.text for c in governed.conventions), governed.statement.text])


def _unpaired(other: Path | str) -> Verdict:
    return Verdict(None, None, True, f"unpaired: no statement of {other} goes with it")
