"""Reading the files that users write. Every error names the file, and the line where it can."""

import csv
import io
import json
import tomllib
from collections.abc import Collection, Iterator, Mapping
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from jumpscope.errors import InputError, LimitError

if TYPE_CHECKING:
    from pydantic import BaseModel

PACKAGE = Path(__file__).parent
MAX_FILE_BYTES = 2**30
MAX_TITLE_ROWS = 20

Row = dict[str, Any]
Schema = TypeVar("Schema", bound="BaseModel")


def read_text(path: Path, max_bytes: int = MAX_FILE_BYTES) -> str:
    try:
        if path.stat().st_size > max_bytes:
            raise LimitError(f"{path}: larger than the limit of {max_bytes:,} bytes")
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError(f"{path}: not UTF-8 (byte {error.start}); save it as UTF-8") from None
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None


def parse_toml(text: str, where: str) -> Row:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{where}: not valid TOML: {error}") from None
    except (RecursionError, ValueError):
        raise LimitError(f"{where}: a value is nested too deeply or has too many digits") from None


def parse_json(text: str, where: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(f"{where}: not valid JSON: {error}") from None
    except (RecursionError, ValueError):
        raise LimitError(f"{where}: a value is nested too deeply or has too many digits") from None


def validated(schema: type[Schema], data: object, where: str) -> Schema:
    """`data` as a pydantic `schema`, or an error that names the first field at fault."""
    from pydantic import ValidationError

    try:
        return schema.model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
        field = ".".join(map(str, first["loc"]))
        raise InputError(": ".join(filter(None, (where, field, first["msg"])))) from None


def digest(value: object) -> str:
    """A name for JSON content, the same on every machine. Stored ids rest on it."""
    return sha256(json.dumps(value).encode()).hexdigest()[:24]


def folder_digest(folder: Path) -> str:
    """The same for every installation of one version of some code, whatever its line endings."""
    parts = {}
    for path in folder.iterdir():
        if path.name.startswith(".") or path.name == "__pycache__":
            continue
        if path.is_dir():
            parts[path.name] = folder_digest(path)
        else:
            parts[path.name] = sha256(path.read_bytes().replace(b"\r\n", b"\n")).hexdigest()
    return digest(sorted(parts.items()))


def column_name(heading: str) -> str:
    """One spelling for a heading, however it was typed.

    >>> column_name(" Finish Reason ")
    'finish_reason'
    """
    return "_".join(heading.replace("-", " ").lower().split())


def read_json_lines(path: Path, required: Collection[str] = ()) -> Iterator[tuple[str, Row]]:
    """Each row with its place, such as `answers.jsonl, line 3`. Keys go through `column_name`."""
    # Not splitlines(): JSON strings may hold U+2028 and its kin.
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if not line.strip():
            continue
        where = f"{path}, line {number}"
        record = [] if line.strip() == "[" else parse_json(line, where)
        if not isinstance(record, dict):
            raise InputError(f"{where}: expected one JSON object on each line")
        row = _named(record, where)
        if missing := [key for key in required if key not in row]:
            raise InputError(f'{where}: no "{missing[0]}" field')
        yield where, row


def read_csv(path: Path, required: Collection[str]) -> Iterator[tuple[str, Row]]:
    """Each row with its place. The header is the first row that has all the `required` columns."""
    text = read_text(path)
    csv.field_size_limit(MAX_FILE_BYTES)  # a model's reply can be past the default
    delimiter, header_row, header = _find_header(text, required, path)
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, strict=True)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            if number <= header_row or not any(cell.strip() for cell in cells):
                continue
            where = f"{path}, row {number}"
            if any(cell.strip() for cell in cells[len(header) :]):
                raise InputError(f'{where}: more cells than columns; quote any "{delimiter}"')
            cells += [""] * (len(header) - len(cells))
            yield where, {k: cell.strip() for k, cell in zip(header, cells, strict=False) if k}
    except csv.Error as error:
        raise InputError(f"{path}, row {number + 1}: not valid CSV: {error}") from None


def _find_header(text: str, required: Collection[str], path: Path) -> tuple[str, int, list[str]]:
    fewest_missing = list(required)
    for number, line in enumerate(text.split("\n", MAX_TITLE_ROWS)[:MAX_TITLE_ROWS], 1):
        for delimiter in ",;\t|":
            cells = next(csv.reader([line], delimiter=delimiter), [])
            header = [column_name(cell.strip().strip('"')) for cell in cells]
            missing = [name for name in required if name not in header]
            if not missing:
                if twice := [name for name in header if name and header.count(name) > 1]:
                    raise InputError(f'{path}, row {number}: two columns are named "{twice[0]}"')
                return delimiter, number, header
            fewest_missing = min(fewest_missing, missing, key=len)
    raise InputError(f'{path}: the header row has no "{fewest_missing[0]}" column')


def _named(record: Mapping[str, Any], where: str) -> Row:
    row = {column_name(key): value for key, value in record.items()}
    if len(row) < len(record):
        raise InputError(f"{where}: two fields differ only in letter case or spacing")
    return row
