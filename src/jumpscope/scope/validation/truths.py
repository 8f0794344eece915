"""Statements about a number n whose truth is computed, so that no corpus has to vouch for it."""

from collections.abc import Callable, Iterator
from math import gcd


def _units(n: int) -> list[int]:
    return [a for a in range(1, n) if gcd(a, n) == 1]


def _has_primitive_root(n: int) -> bool:
    units = _units(n)
    return any(len({pow(a, k, n) for k in range(n)}) == len(units) for a in units)


_CLAIMS: dict[str, Callable[[int], bool]] = {
    r"Every module over the ring $\mathbb{Z}/{n}$ is free.": lambda n: len(_units(n)) == n - 1,
    r"Every abelian group of order ${n}$ is cyclic.": lambda n: all(
        n % (d * d) for d in range(2, n)
    ),
    r"The group of units of the ring $\mathbb{Z}/{n}$ is cyclic.": _has_primitive_root,
    r"If $x \in \mathbb{Z}/{n}$ and $x^2 = x$, then $x = 0$ or $x = 1$.": lambda n: all(
        (x * x - x) % n for x in range(2, n)
    ),
    r"In every $\mathbb{Z}/{n}$-module, $6m = 0$ implies $m = 0$.": lambda n: gcd(6, n) == 1,
}


def computed_truths(half: int) -> Iterator[tuple[str, bool]]:
    """Statements with their truth values. The two halves, 0 and 1, share none."""
    for claim, holds in _CLAIMS.items():
        for n in range(5, 41):
            if n // 2 % 2 == half:
                yield claim.replace("{n}", str(n)), holds(n)
