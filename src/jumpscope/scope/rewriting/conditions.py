"""Conditions: the ways of asking for a rewrite. Each is a template of the whole prompt."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from jumpscope.errors import InputError
from jumpscope.files import parse_toml, read_text
from jumpscope.scope.choices import digest
from jumpscope.scope.translating.guard import shipped_prompts

PROMPTS = Path(__file__).with_name("prompts.toml")
MAX_CONDITION_BYTES = 2**16
BARE = "A"
GUARDED = "guarded"  # as `jumpscope translate` asks; its template is that command's prompts file

# All that a rewriter may see of an item.
PLACEHOLDERS = ("source_framing", "target_framing", "statement")
_PLACEHOLDER = re.compile(rf"\{{({'|'.join(PLACEHOLDERS)})\}}")


def load_conditions(names: Iterable[str | Path]) -> dict[str, str]:
    """Templates by name, in order, from the paper's letters, `guarded` and users' text files.

    >>> list(load_conditions(["b,a", "B"]))
    ['B', 'A']
    """
    prompts = parse_toml(read_text(PROMPTS), PROMPTS.name)
    shipped = {
        letter: prompts["layout"].replace("{instruction}", f"{prompts['bare']} {added}".strip())
        for letter, added in prompts["conditions"].items()
    } | {GUARDED: shipped_prompts()}
    letters = {letter.lower(): letter for letter in shipped}
    chosen: dict[str, str] = {}
    for name in names:
        parts = re.split(r"[\s,]+", name.strip().lower()) if isinstance(name, str) else []
        if parts and all(part in letters for part in parts):
            chosen |= {letters[part]: shipped[letters[part]] for part in parts}
            continue
        path = Path(name)
        if not path.is_file():
            raise InputError(f'no condition "{name}"; give {", ".join(shipped)} or a text file')
        template = _own_template(path, prompts["layout"])
        if path.stem.lower() in letters or chosen.setdefault(path.stem, template) != template:
            raise InputError(f'{path}: another condition is called "{path.stem}"; rename the file')
    if not chosen:
        raise InputError("conditions: name at least one")
    return chosen


def condition_settings(templates: Mapping[str, str]) -> list[str]:
    """A shipped condition is known by its name, and a user's by its content too."""
    shipped = load_conditions(["A,B,C,D,E", GUARDED])
    return [name if name in shipped else f"{name} {digest(templates[name])}" for name in templates]


def render(template: str, source_framing: str, target_framing: str, statement: str) -> str:
    """One pass, so that braces in a statement stay as they are.

    >>> render("{statement} as {target_framing}", "sets", "groups", "{target_framing}")
    '{target_framing} as groups'
    """
    values = dict(zip(PLACEHOLDERS, (source_framing, target_framing, statement), strict=True))
    return _PLACEHOLDER.sub(lambda found: values[found[1]], template)


def _own_template(path: Path, layout: str) -> str:
    """A file with {statement} is the whole prompt. Any other is an instruction, put in `layout`."""
    text = read_text(path, MAX_CONDITION_BYTES).strip()
    if not text:
        raise InputError(f"{path}: the file is empty; write the instruction in it")
    likely = r"(?<![\w\\}^])\{+ *(?:source|target|statement)[\w -]{0,20}\}+"
    for found in re.finditer(likely, text, re.IGNORECASE):
        if not _PLACEHOLDER.fullmatch(found[0]):
            known = ", ".join(f"{{{name}}}" for name in PLACEHOLDERS)
            raise InputError(f"{path}: unknown placeholder {found[0]}; use {known}")
    return text if "{statement}" in text else layout.replace("{instruction}", text)
