"""Scripted edits of one statement: those that keep its meaning, and the six that do not."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from jumpscope.files import parse_toml, read_text

_FORMULA = re.compile(r"\$[^$]+\$")
# In a formula: a name in a special font, a command, or letters.
_TOKEN = re.compile(r"\\(?:math|text|operatorname)\w*\s*(?:\{[^}]*\}|\w)|\\[A-Za-z]+|[A-Za-z]+")
# A variable is renamed only where the statement itself introduces it, after one of these.
_NOUNS = "space|module|subset|number|function|variable"
_STAND_INS = {"X": "W", "M": "N", "V": "W", "A": "D", "z": "u", "x": "y", "f": "h"}


@cache
def rules(name: str) -> dict[str, Any]:
    """One of this package's data files."""
    path = Path(__file__).with_name(f"{name}.toml")
    return parse_toml(read_text(path), path.name)


def substituted(text: str, substitutions: Iterable[Sequence[str]]) -> str | None:
    """`text` after the first substitution that changes it, if any does."""
    edited = (re.sub(pattern, replacement, text) for pattern, replacement in substitutions)
    return next((new for new in edited if new != text), None)


def edits(group: str, text: str) -> dict[str, str]:
    """By name, each edit of the group, "neutral" or "perturbations", that applies to `text`.

    >>> edits("perturbations", "Every ideal is principal.")
    {'quantifier': 'Some ideal is principal.'}
    """
    return {
        name: edited
        for name, edit in rules("edits")[group].items()
        if not ("unless" in edit and re.search(edit["unless"], text))
        and (edited := substituted(text, edit["rules"]))
    }


def renamed(text: str) -> str | None:
    r"""`text` with one variable renamed, where its formulas are plain enough to be sure.

    >>> print(renamed(r"Let $x \in \mathbb{R}$. Then $\max(x, 0) \ge 0$."))
    Let $y \in \mathbb{R}$. Then $\max(y, 0) \ge 0$.
    """
    prose = _FORMULA.sub(" ", text)
    tokens = [token for formula in _FORMULA.findall(text) for token in _TOKEN.findall(formula)]
    if re.search(r"[$\\]", prose) or any("$" in token or " " in token for token in tokens):
        return None
    # "fg" is a product and "exp" is a name, so a letter that stands in any such run is left alone.
    fixed = {c for token in tokens if token.isalpha() and len(token) > 1 for c in token}
    fixed |= set(re.findall(r"\b[B-Zb-z]\b", prose))
    for old, new in _STAND_INS.items():
        introduced = re.search(rf"\b(Let|{_NOUNS}) \${old}[ $]", text)
        if introduced and new not in tokens and not fixed & {old, new}:
            return _replace_token(text, old, new)
    return None


def _replace_token(text: str, old: str, new: str) -> str:
    return _FORMULA.sub(lambda f: _TOKEN.sub(lambda t: new if t[0] == old else t[0], f[0]), text)
