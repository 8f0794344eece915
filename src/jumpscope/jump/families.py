"""The paper's pointed chains, with the family theorem's closed forms, and suites by name."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from math import comb, factorial, isqrt, prod
from typing import TYPE_CHECKING

from jumpscope.certify.instance import Instance, instance_from_document
from jumpscope.errors import InputError, LimitError

if TYPE_CHECKING:
    from jumpscope.jump.generation import Generated

MAX_PRIME = 1000
MAX_STATIONS = 1000

Suite = Callable[[], Mapping[str, "Instance | Generated"]]

# The cycle lengths and bound of each instance that the paper measured.
_PAPER = {"2": 4, "3": 5, "22": 4, "23": 5, "32": 4, "33": 5, "222": 4, "233": 5, "333": 5}


def pointed_chain(primes: Sequence[int], bound: int | None = None) -> Instance:
    """a → b1 → … → bm → c, where bi must carry a symmetry of order `primes[i]`.

    Both Kan extensions put one point at every station. The only admissible class adds one cycle
    to each point. The bound defaults to one more than the largest set of that answer.

    >>> [str(constraint) for constraint in pointed_chain([3]).constraints]
    ['t1 != id', 'size(b1) <= 4']
    """
    _check(primes, bound)
    stations = [f"b{i}" for i in range(1, len(primes) + 1)]
    stops = ["a", *stations, "c"]
    arrows = {f"f{i}": f"{stops[i]} -> {stops[i + 1]}" for i in range(len(stops) - 1)}
    whole_way = ";".join(arrows)
    equations, constraints = [], []
    for i, p in enumerate(primes, 1):
        arrows[f"t{i}"] = f"b{i} -> b{i}"
        equations += [f"f{i - 1};t{i} = f{i - 1}", f"t{i};f{i} = f{i}", f"t{i}^{p} = id"]
        constraints += [f"t{i} != id", f"size(b{i}) <= {p + 1}"]
    document = {
        "bound": max(primes) + 2 if bound is None else bound,
        "hidden": stations,
        "equations": [*equations, f"{whole_way} = h"],
        "constraints": constraints,
        "observed": {"a": ["n1"], "c": ["s1"]},
        "arrows": arrows | {"h": "a -> c"},
        "data": {"h": {"n1": "s1"}},
    }
    return instance_from_document(document, "pointed chain")


def chain_admissible(primes: Iterable[int]) -> int:
    """At each station: which element is the fixed point, times the cyclic orders of the rest.

    >>> chain_admissible([2, 2, 2])
    27
    """
    return prod((p + 1) * factorial(p - 1) for p in primes)


def chain_extensions(primes: Iterable[int], bound: int) -> int:
    """The number of bounded extensions, by the transfer recursion.

    A map between stations sends each orbit to a fixed point, so only the number of orbits so far
    has to be remembered.

    >>> chain_extensions([2, 2, 2], bound=4)
    1257409
    """
    ways = {1: 1}  # by the number of orbits at the last station
    for p in primes:
        arrivals = {
            fixed: sum(weight * fixed**orbits for orbits, weight in ways.items())
            for fixed in range(1, bound + 1)
        }
        ways = dict.fromkeys(range(1, bound + 1), 0)
        for fixed, weight in arrivals.items():
            for cycles in range((bound - fixed) // p + 1):
                moved = cycles * p
                symmetries = factorial(moved) // (p**cycles * factorial(cycles))
                ways[fixed + cycles] += weight * comb(fixed + moved, fixed) * symmetries
    return sum(ways.values())


def paper_suite() -> dict[str, Instance]:
    """The nine pointed chains that the paper measured, under its names for them."""
    return {
        f"m{len(primes)}_p{primes}": pointed_chain(list(map(int, primes)), bound)
        for primes, bound in _PAPER.items()
    }


def _levels_suite(name: str) -> Mapping[str, "Generated"]:
    from jumpscope.jump.generation.suite import levels_suite

    return levels_suite(name)


_SHIPPED: dict[str, Suite] = {
    "paper": paper_suite,
    **{name: partial(_levels_suite, name) for name in ("levels-v1", "levels-v2")},
}
_suites = dict(_SHIPPED)


def register_suite(name: str, suite: Suite) -> None:
    """Make a family of your own available as `plan(suite=name)`."""
    if name in _SHIPPED:
        raise InputError(f'suite "{name}" comes with jumpscope; choose another name')
    _suites[name] = suite


def find_suite(name: str) -> Mapping[str, "Instance | Generated"]:
    if name not in _suites:
        raise InputError(f'there is no suite "{name}"; choose from {", ".join(_suites)}')
    return _suites[name]()


def _check(primes: Sequence[int], bound: int | None) -> None:
    if not primes:
        raise InputError("a pointed chain needs at least one prime")
    if len(primes) > MAX_STATIONS or max(primes) > MAX_PRIME:
        raise LimitError(
            f"a pointed chain has at most {MAX_STATIONS} stations, with primes up to {MAX_PRIME}"
        )
    for p in primes:
        if p < 2 or any(p % divisor == 0 for divisor in range(2, isqrt(p) + 1)):
            raise InputError(f"{p} is not prime, so the chain would have no unique answer")
    if bound is not None and bound <= max(primes):
        raise InputError(f"the bound must be at least {max(primes) + 1}, to hold the answer")
