"""Numbered chains from a seed. A larger count only adds to those of a smaller one."""

from collections.abc import Iterator, Sequence
from os import PathLike
from pathlib import Path
from random import Random

from jumpscope.errors import InputError, LimitError
from jumpscope.files import read_text
from jumpscope.jump.chains.chain import Chain
from jumpscope.jump.chains.generation.growing import generate_chain

LENGTHS = range(2, 6)
DEFAULT_LENGTHS = (2, 3, 2, 3, 2, 4)
MAX_COUNT = 99_999


def generate_chains(
    count: int, lengths: Sequence[int] = (), seed: int = 0
) -> Iterator[tuple[str, Chain]]:
    """Chains with their names. They take the numbers of stages in `lengths` in turn."""
    lengths = lengths or DEFAULT_LENGTHS
    check_recipe(count, lengths)
    for number in range(count):
        random = Random(f"chain {seed} {number}")
        yield f"chain-{number + 1:05}", generate_chain(lengths[number % len(lengths)], random)


def write_chains(
    out: str | PathLike[str], count: int, lengths: Sequence[int] = (), seed: int = 0
) -> Iterator[tuple[Path, Chain]]:
    """Write each chain as it is made. A file with other contents is never overwritten."""
    for name, chain in generate_chains(count, lengths, seed):
        path, text = Path(out) / f"{name}.toml", chain.to_toml()
        if path.exists() and read_text(path) != text:
            raise InputError(f"{path} already holds something else; choose another --out")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
        except OSError as error:
            raise InputError(f"{path}: {error.strerror}") from None
        yield path, chain


def check_recipe(count: int, lengths: Sequence[int]) -> None:
    if count < 1:
        raise InputError("--count must be at least 1")
    if count > MAX_COUNT:
        raise LimitError(f"--count must be at most {MAX_COUNT:,}")
    if any(length not in LENGTHS for length in lengths):
        raise InputError(f"--stages must be from {LENGTHS[0]} to {LENGTHS[-1]}")
