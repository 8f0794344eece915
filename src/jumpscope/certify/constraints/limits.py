"""Constraints which say that a cone is a limit, or a cocone a colimit."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, product

from jumpscope.category import Path
from jumpscope.certify.constraints.base import (
    Matrix,
    Predicate,
    Tables,
    Unknown,
    Vocabulary,
    agreement,
    columns,
    member,
)
from jumpscope.certify.constraints.maps import Surjective


class _Universal(Predicate):
    """A universal property, which is too long to negate part by part."""

    @abstractmethod
    def assertion(self, words: Vocabulary) -> str: ...

    def claim(self, words: Vocabulary, true: bool) -> str:
        text = self.assertion(words)
        return text if true else f"the following statement, taken as a whole, is false: “{text}”"


@dataclass(frozen=True)
class Equalizer(_Universal):
    """`inclusion` is a bijection onto the elements where `left` and `right` agree."""

    inclusion: Path
    left: Path
    right: Path
    keyword = "equalizer"
    shape = ("EX", "XY", "XY")

    def holds(self, tables: Tables) -> bool:
        pairs = enumerate(zip(tables.table(self.left), tables.table(self.right), strict=True))
        return sorted(tables.table(self.inclusion)) == [i for i, (p, q) in pairs if p == q]

    def literal(self, unknown: Unknown) -> int:
        agree = agreement(unknown, self.left, self.right)
        return _bijection(unknown, columns(unknown, self.inclusion), agree)

    def assertion(self, words: Vocabulary) -> str:
        inclusion, left, right = map(words.path_name, self.paths)
        if self.left.arrows and self.right.arrows:
            agree = f"{left} and {right} send x to the same {words.noun}"
        else:
            agree = f"{left if self.left.arrows else right} sends x to itself"
        source = member(words, self.inclusion.source)
        return (
            f"for every x in {words.set_name(self.left.source)}: if {agree}, then {inclusion} "
            f"sends exactly one {source} to x, and otherwise it sends none to x"
        )


@dataclass(frozen=True)
class Product(_Universal):
    """x ↦ (left x, right x) is a bijection onto the product of the two targets."""

    left: Path
    right: Path
    keyword = "product"
    shape = ("PX", "PY")

    @property
    def objects(self) -> tuple[str, ...]:
        return (self.left.target, self.right.target)

    def holds(self, tables: Tables) -> bool:
        pairs = list(zip(tables.table(self.left), tables.table(self.right), strict=True))
        wanted = tables.size(self.left.target) * tables.size(self.right.target)
        return len(pairs) == wanted == len(set(pairs))

    def literal(self, unknown: Unknown) -> int:
        pairs = product(*map(unknown.present, self.objects))
        wanted = [unknown.circuit.both(x, y) for x, y in pairs]
        return _bijection(unknown, _paired(unknown, self.left, self.right), wanted)

    def assertion(self, words: Vocabulary) -> str:
        every, such = _pair_words(words, self.left, self.right)
        return f"{every}, there is exactly one {such}"


@dataclass(frozen=True)
class Pullback(_Universal):
    """z ↦ (left z, right z) is a bijection onto the pairs on which the two bases agree."""

    left: Path
    right: Path
    left_base: Path
    right_base: Path
    keyword = "pullback"
    shape = ("PX", "PY", "XZ", "YZ")

    def holds(self, tables: Tables) -> bool:
        left, right, left_base, right_base = map(tables.table, self.paths)
        wanted = [
            (x, y) for x, p in enumerate(left_base) for y, q in enumerate(right_base) if p == q
        ]
        return sorted(zip(left, right, strict=True)) == wanted

    def literal(self, unknown: Unknown) -> int:
        rows = product(unknown.matrix(self.left_base), unknown.matrix(self.right_base))
        wanted = [unknown.circuit.meet(x, y) for x, y in rows]
        return _bijection(unknown, _paired(unknown, self.left, self.right), wanted)

    def assertion(self, words: Vocabulary) -> str:
        every, such = _pair_words(words, self.left, self.right)
        return (
            f"{every}: if {words.path_name(self.left_base)} sends x to the same {words.noun} to "
            f"which {words.path_name(self.right_base)} sends y, then there is exactly one {such}, "
            "and otherwise there is none"
        )


@dataclass(frozen=True)
class Coproduct(_Universal):
    """Between them, `left` and `right` reach every element of their target exactly once."""

    left: Path
    right: Path
    keyword = "coproduct"
    shape = ("XS", "YS")

    @property
    def objects(self) -> tuple[str, ...]:
        return (self.left.target,)

    def holds(self, tables: Tables) -> bool:
        values = [*tables.table(self.left), *tables.table(self.right)]
        return len(values) == tables.size(self.left.target) == len(set(values))

    def literal(self, unknown: Unknown) -> int:
        sides = zip(columns(unknown, self.left), columns(unknown, self.right), strict=True)
        return _bijection(unknown, [x + y for x, y in sides], unknown.present(self.left.target))

    def assertion(self, words: Vocabulary) -> str:
        left, right = map(words.path_name, self.paths)
        return (
            f"for every x in {words.set_name(self.left.target)}, the number of {words.nouns} that "
            f"{left} sends to x, plus the number that {right} sends to x, is exactly 1"
        )


@dataclass(frozen=True)
class Coequalizer(_Universal):
    """`quotient` is onto, and merges exactly what the pairs (left x, right x) link together."""

    quotient: Path
    left: Path
    right: Path
    keyword = "coequalizer"
    shape = ("YQ", "XY", "XY")

    @property
    def objects(self) -> tuple[str, ...]:
        return (self.quotient.target,)

    def holds(self, tables: Tables) -> bool:
        quotient, left, right = map(tables.table, self.paths)
        group = list(range(len(quotient)))
        for p, q in zip(left, right, strict=True):
            if quotient[p] != quotient[q]:
                return False
            old, new = group[p], group[q]
            group = [new if label == old else label for label in group]
        return len(set(group)) == len(set(quotient)) == tables.size(self.quotient.target)

    def literal(self, unknown: Unknown) -> int:
        circuit, rows = unknown.circuit, unknown.matrix(self.quotient)
        left, right = columns(unknown, self.left), columns(unknown, self.right)
        linked = {
            (i, j): circuit.any((circuit.meet(left[i], right[j]), circuit.meet(left[j], right[i])))
            for i, j in combinations(range(len(rows)), 2)
        }
        for k in range(len(rows)):  # Warshall's transitive closure
            for i, j in linked:
                if k not in (i, j):
                    via = circuit.both(linked[min(i, k), max(i, k)], linked[min(j, k), max(j, k)])
                    linked[i, j] = circuit.any((linked[i, j], via))
        merged = [circuit.same(to, circuit.meet(rows[i], rows[j])) for (i, j), to in linked.items()]
        return circuit.all([*merged, Surjective(self.quotient).literal(unknown)])

    def assertion(self, words: Vocabulary) -> str:
        quotient, left, right = map(words.path_name, self.paths)
        onto = Surjective(self.quotient).claim(words, true=True)
        return (
            f"{onto}; and {quotient} sends two different "
            f"{words.nouns} to the same {words.noun} exactly when a chain of one or more links "
            f"joins them, where each x in {words.set_name(self.left.source)} gives one two-way "
            f"link, between the {words.noun} to which {left} sends x and the {words.noun} to "
            f"which {right} sends x"
        )


def _bijection(unknown: Unknown, preimages: Matrix, wanted: Sequence[int]) -> int:
    """Each wanted value has one preimage, and no other value has any."""
    circuit = unknown.circuit
    return circuit.all(
        circuit.both(circuit.same(circuit.any(column), is_wanted), -circuit.at_least(column, 2))
        for column, is_wanted in zip(preimages, wanted, strict=True)
    )


def _paired(unknown: Unknown, left: Path, right: Path) -> Matrix:
    """The columns of x ↦ (left x, right x)."""
    pairs = product(columns(unknown, left), columns(unknown, right))
    return [list(map(unknown.circuit.both, x, y)) for x, y in pairs]


def _pair_words(words: Vocabulary, left: Path, right: Path) -> tuple[str, str]:
    return (
        f"for every x in {words.set_name(left.target)} and every y in "
        f"{words.set_name(right.target)}",
        f"{member(words, left.source)} that both {words.path_name(left)} sends to x and "
        f"{words.path_name(right)} sends to y",
    )
