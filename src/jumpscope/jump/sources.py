"""Where a run's instances come from: a suite, or a folder with its stored controls."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from jumpscope.certify.instance import (
    MAX_FILE_BYTES,
    Instance,
    instance_from_document,
    load_instance,
)
from jumpscope.errors import InputError
from jumpscope.files import parse_toml, read_text
from jumpscope.jump.puzzles import Tags


class Source(NamedTuple):
    """An instance, not yet certified."""

    instance: Instance
    control: Instance | None = None
    tags: Tags | None = None


def read_sources(place: str | PathLike[str]) -> dict[str, Source]:
    """The instance in a file, or those of DIR/*.toml, by file name."""
    return {path.name: read_source(path) for path in toml_files(place)}


def toml_files(place: str | PathLike[str]) -> list[Path]:
    place = Path(place)
    files = instance_files(place) if place.is_dir() else [place]
    if not files:
        raise InputError(f"{place}: no .toml files in this folder")
    return files


def instance_files(folder: Path) -> list[Path]:
    visible = (path for path in folder.iterdir() if not path.name.startswith("."))
    return sorted(path for path in visible if path.suffix.lower() == ".toml")


def read_source(path: Path) -> Source:
    """An instance, with the tags under its `[meta.tags]` and any control stored for it."""
    document = parse_toml(read_text(path, MAX_FILE_BYTES), str(path))
    instance = instance_from_document(document, str(path))
    tags = document.get("meta", {}).get("tags", {})
    is_flat = isinstance(tags, Mapping) and all(
        isinstance(value, str | int | float) for value in tags.values()
    )
    if not is_flat:
        raise InputError(f"{path}: meta.tags must be a table of words, numbers or booleans")
    return Source(instance, stored_control(path), tags)


def stored_control(path: Path) -> Instance | None:
    """DIR/controls/NAME.toml, for DIR/NAME.toml."""
    control = path.parent / "controls" / path.name
    return load_instance(control) if control.exists() else None
