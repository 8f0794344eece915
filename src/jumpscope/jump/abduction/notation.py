"""Constraints in one line of a reply, respelt for the constraint parser.

Nothing here knows what a constraint means. Each pattern is possessive or bounded, so that the
time stays linear in the text.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from jumpscope.certify.constraints.language import KINDS
from jumpscope.jump.answers.markup import plain

_LATEX = {
    **dict.fromkeys(("le", "leq", "leqslant"), " <= "),
    **dict.fromkeys(("ge", "geq", "geqslant"), " >= "),
    **dict.fromkeys(("ne", "neq"), " != "),
    **dict.fromkeys(("neg", "lnot"), " not "),
    **dict.fromkeys(("land", "wedge"), " and "),
    **dict.fromkeys(("lor", "vee"), " or "),
    **dict.fromkeys(("lvert", "rvert", "vert"), "|"),
    **dict.fromkeys(("mathbin", "mathrel", "mathop"), r"\text"),
    **{"lt": " < ", "gt": " > ", "not": "!", "implies": " → ", "fatsemi": ";"},
}
_COMMAND = re.compile(rf"\\({'|'.join(_LATEX)})(?![A-Za-z])")
_ESCAPED = re.compile(r"\\(?=[<>!]=(?!\\!)|[<>] ?\d)")  # for Markdown; LaTeX would read a space
_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
_SYMBOLS = str.maketrans(
    dict.fromkeys("≤⩽≦", "<=")
    | dict.fromkeys("≥⩾≧", ">=")
    | {"≠": "!=", "¬": " not ", "∧": " and ", "∨": " or ", "⨾": ";", "⨟": ";"}
)
_RESPELLINGS = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in (
        (r"\s++", " "),
        (r"=/=|/=|<>|! =", "!="),
        (r"==", "="),
        (r"& ?(?=[<>=!])|^ ?&", ""),  # alignment
        (r"&&?", " and "),
        (r"\|\|", " or "),
        (r"(?<![\w)])!(?=[a-z(])", "not "),
        (r"\bid_(\w++)|\bid\((\w++)\)", r"id[\1\2]"),
        (r"\^\{(\d++)\}", r"^\1"),
        (r"\|([a-z]\w*+)\||\| ([a-z]\w*+) \|(?= ?[<>=!])", r"size(\1\2)"),
        (r"\b[a-z]\w*+(?:\^\d++)?(?: *+∘ *+\w++(?:\^\d++)?)++", lambda found: _reversed(found[0])),
        (r" ++", " "),
    )
]

_KEYWORD = "|".join(KINDS)
_RELATION = r"[<>!]=|[<>=]"
_GROUP = r"\((?:[^()]|\((?:[^()]|\((?:[^()]|\([^()]*+\))*+\))*+\))*+\)"
_CALL = rf"(?:(?:{_KEYWORD}) |\w++){_GROUP}"
_OPERAND = rf"(?:{_CALL}|\w++(?:\[\w++\])?|{_GROUP})"
_INFIX = rf"{_RELATION}|\^|;(?! ?(?:not\b|{_CALL}))"
_FORMULA = re.compile(
    rf"(?:not\b ?){{0,200}}+{_OPERAND}(?: ?(?:{_INFIX}) ?{_OPERAND})*+",
    re.IGNORECASE,
)
_CLAIM = re.compile(
    rf"{_RELATION}|\b(?!(?:size|fixed|image|agree|fiber|at|not)\b)(?:(?:{_KEYWORD}) ?|\w++)\(",
    re.IGNORECASE,
)
_SEPARATOR = re.compile(r" ?(?:[,;] ?(?:and\b)?|and\b) ?", re.IGNORECASE)
_COMMENT = re.compile(
    r" ?(?:[.,;|}\]]{0,3} ?(?:and)?$|#|//|[—–←✓✔✅:]|-{1,2} (?!\d)|\((?!or\b)|\. |\|"
    r"|,? ?\(?(?:because|since|which|i\.e\.|meaning|(?:or,? )?equivalently)(?!\w))",
    re.IGNORECASE,
)
_OUTSIDE_THE_LANGUAGE = re.compile(
    r",? ?\(?(?:(?:or|xor|if|iff|only if|unless|implies|when|whenever|mod)\b|[→↔+*/%^=<>!)-]|\.\d)",
    re.IGNORECASE,
)
_OPENING = re.compile(
    rf"(?:not\b|[ (]|if\b|either\b|or\b)*+(?:{_KEYWORD})\(|\({{5}}|or(?:$| \S++ ?!?=)",
    re.IGNORECASE,
)
_MIRRORED = str.maketrans("<>", "><")


def plain_lines(line: str) -> list[str]:
    r"""One line of a reply without its markup. LaTeX may break it into several.

    >>> plain_lines(r"- $\neg\,\mathrm{injective}(g \circ f)$")
    ['not injective(f;g)']
    """
    line = _BREAK.sub("\n", _ESCAPED.sub("", line))
    text = plain(_COMMAND.sub(lambda found: _LATEX[found[1]], line)).translate(_SYMBOLS)
    return [_respelt(part).strip() for part in text.split("\n")]


def leading(text: str) -> tuple[list[str], str]:
    """The constraints with which `text` starts, and the rest of it, unless that is a comment.

    >>> leading("1 <= size(B) <= 3 and t != id # as in every example")
    (['size(B) >= 1', 'size(B) <= 3', 't != id'], '')
    """
    found, start, end = [], 0, 0
    while (formula := _FORMULA.match(text, start)) and _CLAIM.search(formula[0]):
        found += _apart(formula[0])
        end = formula.end()
        if not (separator := _SEPARATOR.match(text, end)):
            break
        start = separator.end()
    return found, "" if found and _COMMENT.match(text, end) else text[end:]


def is_attempt(text: str) -> bool:
    """Whether a line that is no list of constraints is meant as one: `t = id or size(B) = 2`."""
    found, rest = leading(text)
    return bool(_OUTSIDE_THE_LANGUAGE.match(rest) if found else _OPENING.match(text))


def within(sentence: str) -> Iterator[str]:
    """The constraints in running text."""
    for formula in _FORMULA.findall(sentence):
        if re.fullmatch(_GROUP, formula):
            yield from within(formula[1:-1])
        elif _CLAIM.search(formula):
            yield from _apart(formula)


def _respelt(text: str) -> str:
    for pattern, replacement in _RESPELLINGS:
        text = pattern.sub(replacement, text)
    return text


def _reversed(composite: str) -> str:
    return ";".join(part.strip() for part in reversed(composite.split("∘")))


def _apart(formula: str) -> list[str]:
    """Split `s = id; t = id` and `1 <= size(B) <= 3`, and turn `3 >= size(B)` round."""
    parts = formula.split("; ")
    if not all(_CLAIM.search(part) and _FORMULA.fullmatch(part) for part in parts):
        parts = [formula]
    return [comparison for part in parts for comparison in _comparisons(part)]


def _comparisons(formula: str) -> list[str]:
    pieces = [piece.strip() for piece in re.split(f"({_RELATION})", formula)]
    sides, relations = pieces[::2], pieces[1::2]
    negated = formula.lower().startswith(("not ", "not("))
    if not relations or negated or any(side.count("(") != side.count(")") for side in sides):
        return [formula]
    if len(relations) > 1 and "!=" in relations:  # a != b != c does not say whether a != c
        return [formula]
    return [
        f"{right} {op.translate(_MIRRORED)} {left}" if left.isdigit() else f"{left} {op} {right}"
        for (left, right), op in zip(pairwise(sides), relations, strict=True)
    ]
