"""Keeping untrusted text as text."""

import re
from collections.abc import Iterable

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    r"""`text` with nothing in it that a terminal would obey.

    >>> print(printable("\x1b[2Jgone"))
    \x1b[2Jgone
    """
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))


def distinct(names: Iterable[str]) -> list[str]:
    """The names, with a number after each repeat, so that none hides another as a key or a file.

    >>> distinct(["n", "rate", "N"])
    ['n', 'rate', 'N_2']
    """
    taken: dict[str, str] = {}
    for name in names:
        candidate, number = name, 1
        while candidate.casefold() in taken:
            number += 1
            candidate = f"{name}_{number}"
        taken[candidate.casefold()] = candidate
    return list(taken.values())
