"""What a judge is told. A codebook holds instructions only, so it cannot unblind a queue."""

import json
from pathlib import Path
from typing import Annotated, Literal, TypedDict

from pydantic import BaseModel, ConfigDict, StringConstraints

from jumpscope.errors import InputError
from jumpscope.files import column_name, digest, parse_toml, read_text, validated

Queue = Literal["T", "SE", "X", "PP"]
QUEUES: tuple[Queue, ...] = ("T", "SE", "X", "PP")
FlagRule = Literal["quoted", "asserted"]
SHIPPED = ("repaired", "original")
MAX_CODEBOOK_BYTES = 2**20

_HERE = Path(__file__).parent
_Instructions = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


class Codebook(TypedDict):
    """Plain JSON, so that a run folder can keep it."""

    name: str  # a shipped codebook's, or "custom"
    flag: FlagRule
    instructions: dict[str, str]  # by queue
    forms: dict[str, str]  # by queue: how to reply
    notice: str
    reminder: str


class _File(BaseModel):
    model_config = ConfigDict(extra="forbid")

    version: Literal[1] = 1
    flag: FlagRule = "quoted"
    t: _Instructions | None = None
    se: _Instructions | None = None
    x: _Instructions | None = None
    pp: _Instructions | None = None

    def instructions(self) -> dict[str, str]:
        return {queue: text for queue in QUEUES if (text := getattr(self, queue.lower()))}


def load_codebook(name: str | Path = "repaired") -> Codebook:
    """A shipped codebook, or the user's file. A queue that it leaves out keeps the default."""
    shipped = name in SHIPPED
    path = _HERE / "codebooks" / f"{name}.toml" if shipped else Path(name)
    if not path.is_file():
        raise InputError(f'no codebook "{name}"; give {", ".join(SHIPPED)} or a TOML file')
    own, default = _read(path), _read(_HERE / "codebooks" / "repaired.toml")
    if own.flag != default.flag and not own.se:
        raise InputError(f'{path}: flag = "{own.flag}" needs SE instructions that ask for it')
    frame = parse_toml(read_text(_HERE / "frame.toml"), "frame.toml")
    flag = frame["flag"][own.flag]
    return Codebook(
        name=str(name) if shipped else "custom",
        flag=own.flag,
        instructions=default.instructions() | own.instructions(),
        forms={queue: form.replace("{flag}", flag) for queue, form in frame["forms"].items()},
        notice=frame["notice"],
        reminder=frame["reminder"],
    )


def codebook_digest(book: Codebook) -> str:
    """The same for two codebooks exactly when they tell a judge the same, whatever their names."""
    return digest(json.dumps({**book, "name": ""}, sort_keys=True))


def _read(path: Path) -> _File:
    data = parse_toml(read_text(path, MAX_CODEBOOK_BYTES), str(path))
    named = {column_name(key): value for key, value in data.items()}
    if len(named) < len(data):
        raise InputError(f"{path}: two keys differ only in letter case")
    file = validated(_File, named, str(path))
    if not file.instructions():
        raise InputError(f"{path}: no instructions; give at least one of {', '.join(QUEUES)}")
    return file
