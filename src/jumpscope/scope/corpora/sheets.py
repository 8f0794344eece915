"""The files that users edit: a corpus as CSV or JSON Lines, and a screening list."""

import json
import re
from collections.abc import Collection, Sequence
from pathlib import Path

from jumpscope.errors import InputError
from jumpscope.files import read_csv, read_json_lines
from jumpscope.scope.corpora.item import Corpus, Item
from jumpscope.scope.corpora.rows import OPTIONAL, REQUIRED, Rows, row_from_item

JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
_KEEP = dict.fromkeys(("yes", "y", "true", "1", "keep"), True)
_KEEP |= dict.fromkeys(("no", "n", "false", "0", "drop"), False)
# What JSON makes of \beta, \frac, \to, \rho and \neq when their backslash is not doubled.
_EATEN_COMMAND = re.compile(
    r"[\x08\f\r][a-z]+|(\t(o|imes|ext[a-z]*|heta|au|ilde|frac)|\n(eq|abla|otin))(?![a-z])"
)
# The apostrophe that keeps a spreadsheet from running a cell as a formula.
_GUARD = re.compile(r"^'(?=[=+\-@＝＋－＠])")


def csv_rows(path: Path, required: Collection[str] = REQUIRED) -> Rows:
    for where, row in read_csv(path, required):
        yield where, {column: _GUARD.sub("", cell) for column, cell in row.items()}


def json_rows(path: Path) -> Rows:
    for where, row in read_json_lines(path, REQUIRED):
        for column in ("statement_a", "statement_b", "reason", "counterexample"):
            if isinstance(text := row.get(column), str) and (eaten := _EATEN_COMMAND.search(text)):
                command = json.dumps(eaten[0][:20])[1:-1]
                raise InputError(
                    f'{where}: in "{column}", JSON reads {command} as a control character; '
                    f"write \\{command}"
                )
        yield where, row


def corpus_rows(corpus: Corpus) -> list[dict[str, str]]:
    return [row_from_item(item, corpus.pairs[item.pair]) for item in corpus.items]


def write_corpus(corpus: Corpus, path: Path | str) -> None:
    """Write a new .csv or .jsonl file that `load_corpus` reads back as the same items."""
    from jumpscope.report.saving import replacing
    from jumpscope.report.spreadsheet import write_csv

    path = new_file(path, (".csv", ".jsonl"))
    rows = corpus_rows(corpus)
    if path.suffix.lower() == ".csv":
        write_csv(path, REQUIRED + OPTIONAL, [list(row.values()) for row in rows])
    else:
        with replacing(path) as file:
            file.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


def write_screen(corpus: Corpus, path: Path | str) -> None:
    """Write a new screening list that keeps every item, for the user to edit."""
    from jumpscope.report.spreadsheet import write_csv

    rows = [(item.id, "yes", "", item.a, item.b) for item in corpus.items]
    write_csv(new_file(path, (".csv",)), ("id", "keep", "why", "statement_a", "statement_b"), rows)


def screened(items: Sequence[Item], path: Path, known_ids: Collection[str]) -> list[Item]:
    """The items that the list keeps. It has to decide on every one of them."""
    keep: dict[str, bool] = {}
    for where, row in csv_rows(path, ("id", "keep")):
        if row["id"] not in known_ids:
            raise InputError(f'{where}: the corpus has no item "{row["id"]}"')
        if row["id"] in keep:
            raise InputError(f'{where}: duplicate id "{row["id"]}"; list each item once')
        if row["keep"].lower() not in _KEEP:
            raise InputError(f'{where}: "keep" is "{row["keep"]}"; write yes or no')
        keep[row["id"]] = _KEEP[row["keep"].lower()]
    if unlisted := [item.id for item in items if item.id not in keep]:
        raise InputError(f'{path}: no row for "{unlisted[0]}"; to drop an item, set "keep" to no')
    if not (kept := [item for item in items if keep[item.id]]):
        raise InputError(f'{path}: no item is kept; set "keep" to yes for some')
    return kept


def new_file(name: Path | str, suffixes: Sequence[str]) -> Path:
    path = Path(name)
    if path.suffix.lower() not in suffixes:
        raise InputError(f"{path}: the name must end in {' or '.join(suffixes)}")
    if path.exists():
        raise InputError(f"{path}: already exists and may hold your edits; choose another name")
    return path
