"""Rows as a flat, typed table in JSON Lines or Parquet, beside a card that declares its columns."""

import json
import shutil
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from importlib.util import find_spec
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any, Literal, NamedTuple, get_args

from jumpscope.errors import InputError
from jumpscope.files import Row

Format = Literal["jsonl", "parquet"]
FORMAT_VERSION = 1
ROWS_PER_GROUP = 2000

_TYPES = {bool: "bool", int: "int64", float: "float64"}


class Written(NamedTuple):
    file: Path
    card: Path
    rows: int


def write_table(
    folder: Path, rows: Iterable[Row], description: str, split: str, format: Format
) -> Written:
    """Write SPLIT.FORMAT and README.md, whole or not at all. No table is held in memory."""
    _check(folder, format)
    folder.parent.mkdir(parents=True, exist_ok=True)
    name = f"{split}.{format}"
    with (
        TemporaryDirectory(prefix=".draft-", dir=folder.parent) as draft,
        TemporaryFile("w+", encoding="utf-8", dir=draft) as spool,
    ):
        # A column's type is known only after the last row, and loaders guess it from the first.
        seen: dict[str, set[str]] = defaultdict(set)
        count = 0
        for row in rows:
            for column, value in row.items():
                seen[column].add(_type_of(value))
            spool.write(json.dumps(row) + "\n")
            count += 1
        if not count:
            raise InputError("there are no answers to write yet; finish the run first")
        columns = {column: _common(types) for column, types in seen.items()}
        spool.seek(0)
        flat = (_flat(json.loads(line), columns) for line in spool)
        (_write_parquet if format == "parquet" else _write_lines)(Path(draft, name), flat, columns)
        card = _front_matter(columns, split, name) + description
        Path(draft, "README.md").write_text(card, encoding="utf-8")
        folder.mkdir(exist_ok=True)
        for each in (name, "README.md"):
            shutil.move(Path(draft, each), folder / each)
    return Written(folder / name, folder / "README.md", count)


def _check(folder: Path, format: Format) -> None:
    if format not in get_args(Format):
        raise InputError(f'there is no format "{format}"; choose jsonl or parquet')
    if format == "parquet" and not find_spec("pyarrow"):
        raise InputError('Parquet needs pyarrow: pip install "jumpscope[parquet]"')
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"{folder}: already in use; name a new or empty folder")


def _type_of(value: object) -> str:
    if isinstance(value, int) and value.bit_length() > 63:
        return "string"
    return "null" if value is None else _TYPES.get(type(value), "string")


def _common(types: set[str]) -> str:
    types = types - {"null"} or types  # an empty column can still be joined to a full one
    if types == {"int64", "float64"}:
        return "float64"
    return next(iter(types)) if len(types) == 1 else "string"


def _flat(row: Row, columns: Mapping[str, str]) -> Row:
    return {column: _cell(row.get(column), type) for column, type in columns.items()}


def _cell(value: Any, type: str) -> object:
    """Whatever is nested, or in a column of mixed types, becomes JSON text."""
    if value is None or type in ("bool", "int64"):
        return value
    if type == "float64":
        return float(value)
    return value.encode(errors="replace").decode() if isinstance(value, str) else json.dumps(value)


def _write_lines(path: Path, rows: Iterator[Row], columns: Mapping[str, str]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        file.writelines(json.dumps(row) + "\n" for row in rows)


def _write_parquet(path: Path, rows: Iterator[Row], columns: Mapping[str, str]) -> None:
    import pyarrow
    from pyarrow.parquet import ParquetWriter

    schema = pyarrow.schema(columns.items())
    with ParquetWriter(path, schema, compression="zstd") as writer:
        while group := list(islice(rows, ROWS_PER_GROUP)):
            writer.write_table(pyarrow.Table.from_pylist(group, schema))


def _front_matter(columns: Mapping[str, str], split: str, name: str) -> str:
    """YAML, which JSON's quoting keeps safe."""
    lines = [
        "---",
        f"jumpscope_format: {FORMAT_VERSION}",
        "language: [en]",
        "task_categories: [text-generation]",
        "tags: [jumpscope, mathematics]",
        "configs:",
        "- config_name: default",
        f"  data_files: [{{split: {split}, path: {name}}}]",
        "dataset_info:",
        "  features:",
        *(f"  - {{name: {json.dumps(c)}, dtype: {json.dumps(t)}}}" for c, t in columns.items()),
        "---",
    ]
    return "\n".join(lines) + "\n\n"
