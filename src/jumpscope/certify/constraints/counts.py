"""Constraints that compare a count with a number."""

from dataclasses import dataclass

from jumpscope.category import Path
from jumpscope.certify.circuit import FALSE, TRUE
from jumpscope.certify.constraints.base import (
    Comparison,
    Element,
    Tables,
    Unknown,
    Vocabulary,
    agreement,
    columns,
    member,
    members,
)
from jumpscope.certify.notation.syntax import PARALLEL, Reader, typed


@dataclass(frozen=True)
class Size(Comparison):
    """`size(X) OP n`"""

    object: str
    op: str
    n: int
    keyword = "size"

    @property
    def objects(self) -> tuple[str, ...]:
        return (self.object,)

    def arguments(self) -> str:
        return self.object

    @classmethod
    def read_arguments(cls, reader: Reader) -> tuple[str]:
        return (reader.object(),)

    def measure(self, tables: Tables) -> int:
        return tables.size(self.object)

    def at_least(self, unknown: Unknown, n: int) -> int:
        thresholds = [TRUE, *unknown.present(self.object)]
        return thresholds[max(n, 0)] if n < len(thresholds) else FALSE

    def counted(self, words: Vocabulary) -> str:
        return members(words, self.object)


@dataclass(frozen=True)
class Fixed(Comparison):
    """`fixed(P) OP n`"""

    path: Path
    op: str
    n: int
    keyword = "fixed"
    shape = ("XX",)

    def measure(self, tables: Tables) -> int:
        return sum(i == value for i, value in enumerate(tables.table(self.path)))

    def at_least(self, unknown: Unknown, n: int) -> int:
        diagonal = [row[i] for i, row in enumerate(unknown.matrix(self.path))]
        return unknown.circuit.at_least(diagonal, n)

    def counted(self, words: Vocabulary) -> str:
        path = words.path_name(self.path)
        return f"{members(words, self.path.source)} that {path} sends to themselves"


@dataclass(frozen=True)
class Image(Comparison):
    """`image(P) OP n`"""

    path: Path
    op: str
    n: int
    keyword = "image"
    shape = ("XY",)

    def measure(self, tables: Tables) -> int:
        return len(set(tables.table(self.path)))

    def at_least(self, unknown: Unknown, n: int) -> int:
        circuit = unknown.circuit
        return circuit.at_least([circuit.any(column) for column in columns(unknown, self.path)], n)

    def counted(self, words: Vocabulary) -> str:
        return (
            f"different {members(words, self.path.target)} to which {words.path_name(self.path)} "
            f"sends at least one {member(words, self.path.source)}"
        )


@dataclass(frozen=True)
class Agree(Comparison):
    """`agree(P, Q) OP n`: on how many elements two parallel paths have the same value."""

    left: Path
    right: Path
    op: str
    n: int
    keyword = "agree"
    shape = PARALLEL

    def measure(self, tables: Tables) -> int:
        pairs = zip(tables.table(self.left), tables.table(self.right), strict=True)
        return sum(p == q for p, q in pairs)

    def at_least(self, unknown: Unknown, n: int) -> int:
        return unknown.circuit.at_least(agreement(unknown, self.left, self.right), n)

    def counted(self, words: Vocabulary) -> str:
        left, right = map(words.path_name, self.paths)
        return (
            f"{members(words, self.left.source)} on which {left} and {right} give the same result"
        )


@dataclass(frozen=True)
class Fiber(Comparison):
    """`fiber(P, y) OP n`: how many elements P sends to the observed element y."""

    path: Path
    element: Element
    op: str
    n: int
    keyword = "fiber"
    shape = ("XY",)

    def arguments(self) -> str:
        return f"{super().arguments()}, {self.element}"

    @classmethod
    def read_arguments(cls, reader: Reader) -> tuple[Path, Element]:
        (path,) = typed([reader.path()], cls.shape)
        reader.one_of(",")
        return path, Element.find(reader, path.target, reader.element_name())

    def measure(self, tables: Tables) -> int:
        return tables.table(self.path).count(self.element.index)

    def at_least(self, unknown: Unknown, n: int) -> int:
        return unknown.circuit.at_least(columns(unknown, self.path)[self.element.index], n)

    def counted(self, words: Vocabulary) -> str:
        value = words.element_name(self.path.target, self.element.index)
        path = words.path_name(self.path)
        return f"{members(words, self.path.source)} that {path} sends to {value}"
