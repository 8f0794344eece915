"""The suites that come with jumpscope. Their files never change, whatever the generator does."""

from pathlib import Path

from jumpscope.jump.generation.folder import read_generated
from jumpscope.jump.generation.puzzles import Generated
from jumpscope.jump.sources import instance_files

FOLDER = Path(__file__).parent / "suites"

# The folder of each level, from level 1 on. Suites share the levels that they have in common.
_FOLDERS = {
    "levels-v1": ["levels-v1"] * 5,
    "levels-v2": ["levels-v1"] * 3 + ["levels-v2"] * 2,
}


def levels_suite(name: str) -> dict[str, Generated]:
    return {
        path.stem: read_generated(path)
        for level, folder in enumerate(_FOLDERS[name], 1)
        for path in instance_files(FOLDER / folder)
        if path.name.startswith(f"level{level}-")
    }
