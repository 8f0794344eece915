"""The uniqueness question as clauses: is anything admissible, besides the listed tables?"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from jumpscope.category import Functor
from jumpscope.category.functor import Renaming
from jumpscope.certify.circuit import Circuit, Clause
from jumpscope.certify.encoding import Encoding
from jumpscope.certify.instance import Instance


class Question(NamedTuple):
    variables: int
    clauses: list[Clause]


def question(
    instance: Instance,
    capacity: Mapping[str, int],
    symmetries: Iterable[Renaming],
    excluded: Iterable[Functor],
    deadline: float | None = None,
) -> Question:
    """If these clauses have no model, each admissible class has a member in `excluded`.

    That holds for any permutations as `symmetries`: see `Encoding.prefer_to_renamed`.
    """
    clauses: list[Clause] = []
    circuit = Circuit(clauses.append, deadline)
    encoding = Encoding(instance, capacity, circuit)
    encoding.constrain()
    for renaming in symmetries:
        encoding.prefer_to_renamed(renaming)
    for functor in excluded:
        circuit.require(*encoding.differs_from(functor))
    return Question(circuit.variables, clauses)
