"""Constraints on one map, or on the agreement of two."""

from dataclasses import dataclass

from jumpscope.category import Path
from jumpscope.certify.constraints.base import (
    Constraint,
    Element,
    Predicate,
    Tables,
    Unknown,
    Vocabulary,
    columns,
    member,
    members,
)
from jumpscope.certify.notation.syntax import PARALLEL, Reader, typed, written


@dataclass(frozen=True)
class Equal(Constraint):
    """`P = Q`, or `P != Q` when `equal` is false."""

    left: Path
    right: Path
    equal: bool = True
    shape = PARALLEL

    @classmethod
    def read(cls, reader: Reader) -> "Equal":
        first, sign, second = reader.path(), reader.one_of("=", "!="), reader.path()
        left, right = typed([first, second], cls.shape)
        return cls(left, right, sign == "=")

    def __str__(self) -> str:
        return (" = " if self.equal else " != ").join(written(self.paths, self.shape))

    def holds(self, tables: Tables) -> bool:
        return (tuple(tables.table(self.left)) == tuple(tables.table(self.right))) == self.equal

    def literal(self, unknown: Unknown) -> int:
        circuit = unknown.circuit
        rows = zip(unknown.matrix(self.left), unknown.matrix(self.right), strict=True)
        agree = circuit.all(cell for pair in rows for cell in map(circuit.implies, *pair))
        return agree if self.equal else -agree

    def claim(self, words: Vocabulary, true: bool) -> str:
        equal = self.equal == true
        start = f"for {'every' if equal else 'at least one'} {member(words, self.left.source)}"
        if not (self.left.arrows and self.right.arrows):
            path = words.path_name(self.left if self.left.arrows else self.right)
            result = "itself" if equal else f"a different {words.noun}"
            return f"{start}, {path} sends it to {result}"
        result = f"the same {words.noun}" if equal else f"different {words.nouns}"
        left, right = map(words.path_name, self.paths)
        return f"{start}, {left} and {right} send it to {result}"


@dataclass(frozen=True)
class Probe(Constraint):
    """`at(P, x) = at(Q, y)`, or `!=`: two paths, each followed from one observed element."""

    left: Path
    left_element: Element
    right: Path
    right_element: Element
    equal: bool = True
    keyword = "at"
    shape = ("XZ", "YZ")

    @classmethod
    def read(cls, reader: Reader) -> "Probe":
        first, x = cls._read_side(reader)
        sign = reader.one_of("=", "!=")
        second, y = cls._read_side(reader)
        left, right = typed([first, second], cls.shape)
        elements = Element.find(reader, left.source, x), Element.find(reader, right.source, y)
        return cls(left, elements[0], right, elements[1], sign == "=")

    @classmethod
    def _read_side(cls, reader: Reader) -> tuple[Path | None, str]:
        """`at(P, x)`, or a bare `x` for `at(id, x)`."""
        if reader.peek(1) != "(":
            return None, reader.element_name()
        reader.one_of(cls.keyword)
        reader.one_of("(")
        path, _, name, _ = (
            reader.path(),
            reader.one_of(","),
            reader.element_name(),
            reader.one_of(")"),
        )
        return path, name

    def __str__(self) -> str:
        left, right = written(self.paths, self.shape)
        sign = "=" if self.equal else "!="
        return f"at({left}, {self.left_element}) {sign} at({right}, {self.right_element})"

    def holds(self, tables: Tables) -> bool:
        left = tables.table(self.left)[self.left_element.index]
        return (left == tables.table(self.right)[self.right_element.index]) == self.equal

    def literal(self, unknown: Unknown) -> int:
        agree = unknown.circuit.meet(
            unknown.matrix(self.left)[self.left_element.index],
            unknown.matrix(self.right)[self.right_element.index],
        )
        return agree if self.equal else -agree

    def claim(self, words: Vocabulary, true: bool) -> str:
        equal = self.equal == true
        left, right = (
            f"the {words.noun} to which {words.path_name(path)} sends "
            f"{words.element_name(path.source, element.index)}"
            for path, element in ((self.left, self.left_element), (self.right, self.right_element))
        )
        return f"{left} is {'the same as' if equal else 'different from'} {right}"


@dataclass(frozen=True)
class Injective(Predicate):
    path: Path
    keyword = "injective"
    shape = ("XY",)

    def holds(self, tables: Tables) -> bool:
        table = tables.table(self.path)
        return len(set(table)) == len(table)

    def literal(self, unknown: Unknown) -> int:
        circuit = unknown.circuit
        return circuit.all(-circuit.at_least(column, 2) for column in columns(unknown, self.path))

    def claim(self, words: Vocabulary, true: bool) -> str:
        return (
            f"there are {'no two' if true else 'two'} different "
            f"{members(words, self.path.source)} that "
            f"{words.path_name(self.path)} sends to the same {words.noun}"
        )


@dataclass(frozen=True)
class Surjective(Predicate):
    path: Path
    keyword = "surjective"
    shape = ("XY",)

    @property
    def objects(self) -> tuple[str, ...]:
        return (self.path.target,)

    def holds(self, tables: Tables) -> bool:
        return len(set(tables.table(self.path))) == tables.size(self.path.target)

    def literal(self, unknown: Unknown) -> int:
        circuit = unknown.circuit
        hit = map(circuit.any, columns(unknown, self.path))
        return circuit.all(map(circuit.implies, unknown.present(self.path.target), hit))

    def claim(self, words: Vocabulary, true: bool) -> str:
        targets, sources = ("every", "at least one") if true else ("at least one", "no")
        return (
            f"for {targets} {member(words, self.path.target)}, {words.path_name(self.path)} "
            f"sends {sources} {member(words, self.path.source)} to it"
        )


@dataclass(frozen=True)
class Constant(Predicate):
    """At most one distinct value, so a map from the empty set is constant."""

    path: Path
    keyword = "constant"
    shape = ("XY",)

    def holds(self, tables: Tables) -> bool:
        return len(set(tables.table(self.path))) <= 1

    def literal(self, unknown: Unknown) -> int:
        circuit = unknown.circuit
        return -circuit.at_least([circuit.any(column) for column in columns(unknown, self.path)], 2)

    def claim(self, words: Vocabulary, true: bool) -> str:
        return (
            f"there are {'no two' if true else 'two'} {members(words, self.path.source)} that "
            f"{words.path_name(self.path)} sends to different {words.nouns}"
        )
