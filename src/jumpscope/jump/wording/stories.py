"""Cover stories and the shared template, which are data files."""

from collections.abc import Mapping
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Annotated, Any

from pydantic import ConfigDict, StringConstraints

from jumpscope.certify.notation.schema import Fields
from jumpscope.errors import InputError
from jumpscope.files import parse_toml, read_text, validated

DEFAULT_STORY = "factory"
MAX_STORY_BYTES = 100_000

_HERE = Path(__file__).parent
_Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


class Story(Fields):
    """An opening paragraph, and the words for sets, elements and arrows."""

    model_config = ConfigDict(frozen=True)

    opening: _Text
    set: _Text
    sets: _Text
    element: _Text
    elements: _Text
    arrow: _Text
    arrows: _Text


_registered: dict[str, Story] = {}


def register_story(name: str, story: Story) -> None:
    """Make `story` available by name, wherever this process takes a story."""
    if name in shipped_stories():
        raise InputError(f'story "{name}" comes with jumpscope; choose another name')
    _registered[name] = story


def find_story(choice: str | PathLike[str] | Story) -> Story:
    """The story with this name, or in this TOML file."""
    if isinstance(choice, Story):
        return choice
    named = {**shipped_stories(), **_registered}
    if isinstance(choice, str) and choice in named:
        return named[choice]
    if not Path(choice).exists():
        raise InputError(f'story "{choice}": no such file, and not one of {", ".join(named)}')
    return _load(Path(choice))


@cache
def shipped_template() -> Mapping[str, Any]:
    return parse_toml(read_text(_HERE / "template.toml"), "template.toml")


@cache
def shipped_stories() -> Mapping[str, Story]:
    return {path.stem: _load(path) for path in sorted((_HERE / "covers").glob("*.toml"))}


def _load(path: Path) -> Story:
    return validated(Story, parse_toml(read_text(path, MAX_STORY_BYTES), str(path)), str(path))
