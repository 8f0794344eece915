"""The constraint language as a whole: negation, the table of kinds, and the parser."""

from dataclasses import dataclass

from jumpscope.category import Path
from jumpscope.certify.constraints.base import Constraint, Tables, Unknown, Vocabulary
from jumpscope.certify.constraints.counts import Agree, Fiber, Fixed, Image, Size
from jumpscope.certify.constraints.limits import (
    Coequalizer,
    Coproduct,
    Equalizer,
    Product,
    Pullback,
)
from jumpscope.certify.constraints.maps import Constant, Equal, Injective, Probe, Surjective
from jumpscope.certify.notation.syntax import MAX_NESTING, NAME, Names, Reader, shortened
from jumpscope.errors import InputError, LimitError


@dataclass(frozen=True)
class Not(Constraint):
    inner: Constraint
    keyword = "not"

    @property
    def paths(self) -> tuple[Path, ...]:
        return self.inner.paths

    @property
    def objects(self) -> tuple[str, ...]:
        return self.inner.objects

    @classmethod
    def read(cls, reader: Reader) -> "Not":
        if reader.position > MAX_NESTING:
            raise LimitError(f'"not" and brackets are nested more than {MAX_NESTING} deep')
        reader.one_of(cls.keyword)
        return cls(_read(reader))

    def __str__(self) -> str:
        return f"not {self.inner}"

    def holds(self, tables: Tables) -> bool:
        return not self.inner.holds(tables)

    def literal(self, unknown: Unknown) -> int:
        return -self.inner.literal(unknown)

    def claim(self, words: Vocabulary, true: bool) -> str:
        return self.inner.claim(words, not true)


_CALLS: tuple[type[Constraint], ...] = (
    *(Size, Fixed, Image, Agree, Fiber, Probe, Injective, Surjective, Constant),
    *(Equalizer, Product, Pullback, Coproduct, Coequalizer),
)
KINDS = {kind.keyword: kind for kind in _CALLS}


def read_constraint(text: str, names: Names) -> Constraint:
    reader = Reader(text, names)
    constraint = _read(reader)
    reader.finish()
    return constraint


def _read(reader: Reader) -> Constraint:
    word, following = reader.peek().lower(), reader.peek(1)
    if word == "(" and reader.tokens[-1] == ")" and _encloses_the_rest(reader):
        reader.take()
        reader.tokens.pop()
        return _read(reader)
    if word == Not.keyword and following not in (";", "^", "=", "!="):
        reader.tokens[reader.position] = word
        return Not.read(reader)
    if following != "(" or not NAME.fullmatch(word):
        return Equal.read(reader)
    if word not in KINDS:
        raise InputError(f'there is no constraint "{shortened(word)}"; use {", ".join(KINDS)}')
    reader.tokens[reader.position] = word
    return KINDS[word].read(reader)


def _encloses_the_rest(reader: Reader) -> bool:
    """Whether the bracket at the cursor closes only at the end, as in `not (t = id)`."""
    depth = 0
    for token in reader.tokens[reader.position : -1]:
        depth += (token == "(") - (token == ")")
        if depth == 0:
            return False
    return reader.position <= MAX_NESTING
