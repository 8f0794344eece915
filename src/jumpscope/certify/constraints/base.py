"""What every kind of constraint must say about itself, and the three things it says it to."""

import operator
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from typing import ClassVar, NamedTuple, Protocol, Self

from jumpscope.category import Path
from jumpscope.certify.circuit import Circuit
from jumpscope.certify.notation.syntax import Reader, Shape, typed, written, written_element
from jumpscope.errors import InputError

Matrix = Sequence[Sequence[int]]


class Tables(Protocol):
    """What a constraint is checked on. A `Functor` is one."""

    def size(self, x: str, /) -> int: ...

    def table(self, path: Path, /) -> Sequence[int]: ...


class Unknown(Protocol):
    """An extension whose sizes and tables are literals of a circuit."""

    @property
    def circuit(self) -> Circuit: ...

    def present(self, x: str, /) -> Sequence[int]:
        """Entry i says that x has an element i, that is, more than i elements."""

    def matrix(self, path: Path, /) -> Matrix:
        """Entry [i][j] says that element i is present and `path` sends it to j."""


class Vocabulary(Protocol):
    """The words of one prompt."""

    @property
    def noun(self) -> str:
        """What a member of a set is called: "element", "state"."""

    @property
    def nouns(self) -> str: ...

    def set_name(self, x: str, /) -> str: ...

    def path_name(self, path: Path, /) -> str:
        """A singular noun phrase that can stand before "sends", also for an identity."""

    def element_name(self, x: str, index: int, /) -> str: ...


class Constraint(ABC):
    """A condition on an extension that no renaming of hidden elements changes."""

    keyword: ClassVar[str]
    shape: ClassVar[Shape]  # of its paths

    @property
    def paths(self) -> tuple[Path, ...]:
        """The paths whose tables `holds` reads."""
        values = (getattr(self, field.name) for field in fields(self))  # type: ignore[arg-type]
        return tuple(value for value in values if isinstance(value, Path))

    @property
    def objects(self) -> tuple[str, ...]:
        """The objects whose sizes `holds` reads, beyond the lengths of those tables."""
        return ()

    @classmethod
    @abstractmethod
    def read(cls, reader: Reader) -> "Constraint":
        """The inverse of `str`."""

    @abstractmethod
    def __str__(self) -> str: ...

    @abstractmethod
    def holds(self, tables: Tables) -> bool: ...

    @abstractmethod
    def literal(self, unknown: Unknown) -> int:
        """A literal that is true exactly when the constraint holds."""

    @abstractmethod
    def claim(self, words: Vocabulary, true: bool) -> str:
        """A clause that asserts or denies it. None starts with a name, so it can take a capital."""

    def describe(self, words: Vocabulary) -> str:
        """The constraint as one sentence of a prompt."""
        claim = self.claim(words, true=True)
        return f"{claim[0].upper()}{claim[1:]}."


class Predicate(Constraint):
    """A constraint written `keyword(P, Q, ...)`, whose fields are those paths."""

    @classmethod
    def read(cls, reader: Reader) -> Self:
        reader.one_of(cls.keyword)
        reader.one_of("(")
        paths = _read_paths(reader, cls.shape)
        reader.one_of(")")
        return cls(*paths)

    def __str__(self) -> str:
        return f"{self.keyword}({', '.join(written(self.paths, self.shape))})"


class Operator(NamedTuple):
    test: Callable[[int, int], bool]
    opposite: str
    words: str


OPERATORS = {
    "<=": Operator(operator.le, ">", "at most"),
    ">=": Operator(operator.ge, "<", "at least"),
    "=": Operator(operator.eq, "!=", "exactly"),
    "!=": Operator(operator.ne, "=", "not equal to"),
    "<": Operator(operator.lt, ">=", "less than"),
    ">": Operator(operator.gt, "<=", "greater than"),
}


class Comparison(Constraint):
    """A constraint written `keyword(...) OP n`, which counts something."""

    op: str
    n: int

    def arguments(self) -> str:
        return ", ".join(written(self.paths, self.shape))

    @classmethod
    def read_arguments(cls, reader: Reader) -> tuple[object, ...]:
        return _read_paths(reader, cls.shape)

    @abstractmethod
    def measure(self, tables: Tables) -> int: ...

    @abstractmethod
    def at_least(self, unknown: Unknown, n: int) -> int:
        """A literal for "the measure is n or more"."""

    @abstractmethod
    def counted(self, words: Vocabulary) -> str:
        """What is counted, as a plural noun phrase."""

    @classmethod
    def read(cls, reader: Reader) -> Self:
        reader.one_of(cls.keyword)
        reader.one_of("(")
        arguments = cls.read_arguments(reader)
        reader.one_of(")")
        values = (*arguments, reader.one_of(*OPERATORS), reader.number())
        return cls(*values)

    def __str__(self) -> str:
        return f"{self.keyword}({self.arguments()}) {self.op} {self.n}"

    def holds(self, tables: Tables) -> bool:
        return OPERATORS[self.op].test(self.measure(tables), self.n)

    def literal(self, unknown: Unknown) -> int:
        if self.op in ("=", "!="):
            reached, passed = self.at_least(unknown, self.n), self.at_least(unknown, self.n + 1)
            literal = unknown.circuit.both(reached, -passed)
        else:
            literal = self.at_least(unknown, self.n + (self.op in (">", "<=")))
        return -literal if self.op in ("!=", "<", "<=") else literal

    def claim(self, words: Vocabulary, true: bool) -> str:
        op = self.op if true else OPERATORS[self.op].opposite
        return f"the number of {self.counted(words)} is {OPERATORS[op].words} {self.n}"


@dataclass(frozen=True)
class Element:
    """An observed element: its position in its set, and its name in the instance file."""

    index: int
    name: str

    @classmethod
    def listed(cls, names: Sequence[str]) -> list[Self]:
        return [cls(index, name) for index, name in enumerate(names)]

    @classmethod
    def find(cls, reader: Reader, x: str, name: str) -> Self:
        if x not in reader.names.elements:
            raise InputError(f"{x} is hidden, so its elements have no names")
        if name not in reader.names.elements[x]:
            raise InputError(f"{x} has no element {written_element(name)}")
        return cls(reader.names.elements[x].index(name), name)

    def __str__(self) -> str:
        return written_element(self.name)


def _read_paths(reader: Reader, shape: Shape) -> tuple[Path, ...]:
    paths = [reader.path()]
    for _ in shape[1:]:
        reader.one_of(",")
        paths.append(reader.path())
    return typed(paths, shape)


def members(words: Vocabulary, x: str) -> str:
    return f"{words.nouns} of {words.set_name(x)}"


def member(words: Vocabulary, x: str) -> str:
    return f"{words.noun} of {words.set_name(x)}"


def agreement(unknown: Unknown, left: Path, right: Path) -> list[int]:
    """For each element of the source, a literal for "it is present and the paths agree on it"."""
    return list(map(unknown.circuit.meet, unknown.matrix(left), unknown.matrix(right)))


def columns(unknown: Unknown, path: Path) -> list[list[int]]:
    """For each element of the target, the literals that say which elements are sent to it."""
    rows = unknown.matrix(path)
    return [[row[j] for row in rows] for j in range(len(unknown.present(path.target)))]
