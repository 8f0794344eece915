"""The suite that comes with jumpscope. Its files never change, whatever the generator does."""

from pathlib import Path

from jumpscope.jump.generation.folder import read_generated
from jumpscope.jump.generation.puzzles import Generated
from jumpscope.jump.sources import instance_files

FOLDER = Path(__file__).parent / "levels-v1"


def levels_suite() -> dict[str, Generated]:
    return {path.stem: read_generated(path) for path in instance_files(FOLDER)}
