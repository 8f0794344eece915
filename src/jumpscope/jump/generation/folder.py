"""Generated puzzles as files: DIR/NAME.toml, with its control in DIR/controls/NAME.toml."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from jumpscope.certify.instance import MAX_FILE_BYTES, read_document
from jumpscope.errors import InputError
from jumpscope.files import parse_toml, read_text, validated
from jumpscope.jump.generation.batch import check_options, generate, with_progress
from jumpscope.jump.generation.levels import Recipe
from jumpscope.jump.generation.puzzles import Generated, name_of
from jumpscope.jump.sources import instance_files
from jumpscope.report.saving import replacing


@dataclass(frozen=True)
class Summary:
    """What a folder holds. The last four count puzzles."""

    puzzles: int
    new: int
    categories: int
    no_kan_is_smallest: int
    lan_and_ran_differ_in_size: int
    floor_met_by_all: int
    propagation_solves: int


class _Integrity(BaseModel):
    floor_met_by_all: bool
    propagation_solves: bool


class _Meta(BaseModel):
    """The part of a file's `[meta]` that resuming needs."""

    version: int
    recipe: dict[str, int | str]
    index: int
    category: str
    fingerprint: str
    kan_is_smallest: bool
    lan_and_ran_differ_in_size: bool
    integrity: _Integrity


def write_puzzles(
    folder: str | PathLike[str],
    recipe: Recipe,
    count: int,
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Summary:
    """Fill `folder` with the recipe's first `count` puzzles. Those already there are kept."""
    folder = Path(folder)
    check_options(recipe, count, jobs, scheduler)
    held = list(_already_made(folder, recipe))
    if len(held) > count:
        raise InputError(f"{folder}: it already holds {len(held):,} puzzles, more than --count")
    made = {meta.index: meta.fingerprint for meta in held}
    fresh = generate(recipe, count, jobs=jobs, scheduler=scheduler, made=made)
    for puzzle in with_progress(fresh, count, len(made)):
        write_generated(folder, puzzle)
        held.append(_Meta(**puzzle.meta))
    return Summary(
        puzzles=len(held),
        new=len(held) - len(made),
        categories=len({meta.category for meta in held}),
        no_kan_is_smallest=sum(not meta.kan_is_smallest for meta in held),
        lan_and_ran_differ_in_size=sum(meta.lan_and_ran_differ_in_size for meta in held),
        floor_met_by_all=sum(meta.integrity.floor_met_by_all for meta in held),
        propagation_solves=sum(meta.integrity.propagation_solves for meta in held),
    )


def write_generated(folder: Path, puzzle: Generated) -> None:
    """The control comes first, so that no interruption leaves a puzzle without one."""
    name = f"{puzzle.name}.toml"
    with replacing(folder / "controls" / name) as file:
        file.write(puzzle.control.to_toml())
    with replacing(folder / name) as file:
        file.write(puzzle.instance.to_toml(puzzle.meta))


def read_generated(path: Path) -> Generated:
    """The inverse of `write_generated`. It trusts the file, and certifies nothing."""
    document = _document(path)
    instance = read_document(document, str(path))
    constraints = _document(path.parent / "controls" / path.name)["constraints"]
    control = instance.with_constraints(map(instance.parse_constraint, constraints))
    return Generated(instance, control, document["meta"])


def _document(path: Path) -> dict[str, Any]:
    return parse_toml(read_text(path, MAX_FILE_BYTES), str(path))


def _already_made(folder: Path, recipe: Recipe) -> Iterator[_Meta]:
    """A puzzle whose control is missing is made again. Nothing else is ever overwritten."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder}: this is a file; --out takes a folder")
    for path in instance_files(folder) if folder.exists() else ():
        foreign = f"{path}: `generate` did not write this file, so choose another --out"
        meta = validated(_Meta, _document(path).get("meta", {}), f"{foreign}: meta")
        stored = {"generator version": meta.version, **meta.recipe}
        for option, value in {"generator version": recipe.version, **asdict(recipe)}.items():
            if stored.get(option) != value:
                raise InputError(
                    f"{folder}: its puzzles have {option} {stored.get(option)}, not {value};"
                    " choose another --out"
                )
        if path.stem != name_of(recipe, meta.index):
            raise InputError(foreign)
        if (folder / "controls" / path.name).exists():
            yield meta
