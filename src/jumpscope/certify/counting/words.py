"""Paths in which some arrows are chosen and some are not."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from jumpscope.certify.counting.operations import Agree, Operation
from jumpscope.certify.counting.symbols import Symbol


@dataclass(eq=False)
class Unknown:
    """An arrow still to be chosen. The instance's arrow is the composite of `factors`."""

    table: Symbol
    factors: list[Symbol]
    links: dict["Link", None] = field(default_factory=dict)  # where it occurs, in reading order

    def __post_init__(self) -> None:
        self.hold(1)

    def hold(self, change: int) -> None:
        self.table.source.uses += change
        self.table.target.uses += change

    def move(self, source: Symbol, target: Symbol) -> None:
        self.hold(-1)
        self.table.source, self.table.target = source, target
        self.hold(1)


class Link:
    """A known table and then an unknown arrow. The last link of a word has only the table."""

    __slots__ = ("arrow", "following", "known", "previous", "word")

    def __init__(self, word: "Word", known: Symbol, previous: "Link | None" = None) -> None:
        self.word, self.known, self.previous = word, known, previous
        self.arrow: Unknown | None = None
        self.following = self
        known.uses += 1

    def set(self, known: Symbol) -> None:
        self.known.uses -= 1
        self.known = known
        known.uses += 1

    def close(self, composite: Symbol) -> None:
        """Replace this table, the arrow and the next table by their composite."""
        self.known.uses -= 1
        self.following.set(composite)
        self.following.previous = self.previous
        if self.previous is None:
            self.word.first = self.following
        else:
            self.previous.following = self.following
        self.word.unknowns -= 1


class Word:
    """A linked list, so that choosing an arrow costs the same however long the path is."""

    def __init__(self, condition: "Condition", source: Symbol) -> None:
        self.condition = condition
        self.first = self.last = Link(self, source)
        self.unknowns = 0

    def append(self, arrow: Unknown) -> None:
        end = self.last
        end.arrow = arrow
        arrow.links[end] = None
        self.last = end.following = Link(self, arrow.table.target, end)
        self.unknowns += 1

    def __iter__(self) -> Iterator[Link]:
        link = self.first
        while link is not self.last:
            yield link
            link = link.following
        yield link

    def ends_like(self, other: "Word") -> bool:
        """Whether the two differ at most in their first table."""
        return self.unknowns == other.unknowns and all(
            a.arrow is b.arrow and (a is self.first or a.known is b.known)
            for a, b in zip(self, other, strict=True)
        )


@dataclass(eq=False)
class Condition:
    """A `Requirement` whose paths have become words."""

    test: Operation
    columns: int
    words: list[Word] = field(default_factory=list)
    distinct: list[Symbol] = field(default_factory=list)  # first tables with no repeated row

    @property
    def is_equation(self) -> bool:
        return self.test == _EQUATION

    def is_decided_by(self, arrow: Unknown) -> bool:
        """Whether it is an equation with no other unknown, and `arrow` at most once a side."""
        return self.is_equation and all(
            word.unknowns == 0 or (word.unknowns == 1 and word.first.arrow is arrow)
            for word in self.words
        )

    def retire(self) -> None:
        for word in self.words:
            for link in word:
                link.known.uses -= 1
                if link.arrow is not None:
                    del link.arrow.links[link]
        self.words = []


_EQUATION = Agree()
