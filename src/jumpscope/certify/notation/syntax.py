"""Reading and typing paths: the part of the notation that equations and constraints share."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from jumpscope.category import Arrow, Equation, Path
from jumpscope.errors import InputError, JumpscopeError, LimitError

MAX_PATH_LENGTH = 100_000
MAX_TOTAL_LENGTH = 5_000_000
MAX_NESTING = 50
MAX_DIGITS = 1000
LARGE_EXPONENT = 64

NAME = re.compile(r'[^\s;^(),=!<>≤≥≠\[\]"]+')
_TOKEN = re.compile(rf'{NAME.pattern}|"(?:[^"\\]|\\.)*"|[<>=!]=|\S')
_SPELLINGS = {"==": "=", "≤": "<=", "≥": ">=", "≠": "!="}

# The source and target of each path that a form takes, as letters: ("XY", "XY") is a parallel pair.
Shape = tuple[str, ...]
PARALLEL: Shape = ("XY", "XY")


@dataclass(frozen=True)
class Names:
    """What a text may mention. `cycles[t] = (i, p)` says that t^(i+p) = t^i is an equation."""

    objects: frozenset[str]
    arrows: Mapping[str, Arrow]
    elements: Mapping[str, Sequence[str]]
    cycles: Mapping[str, tuple[int, int]] = field(default_factory=dict)


class Reader:
    """A cursor over the tokens of one equation or constraint."""

    def __init__(self, text: str, names: Names) -> None:
        self.names = names
        self.tokens = [_SPELLINGS.get(token, token) for token in _TOKEN.findall(text)]
        self.position = 0

    def peek(self, ahead: int = 0) -> str:
        index = self.position + ahead
        return self.tokens[index] if index < len(self.tokens) else ""

    def take(self) -> str:
        self.position += 1
        return self.peek(-1)

    def skip(self, token: str) -> bool:
        found = self.peek() == token
        self.position += found
        return found

    def expected(self, what: str) -> InputError:
        found = f'"{shortened(self.peek())}"' if self.peek() else "the end"
        return InputError(f"expected {what} but found {found}")

    def one_of(self, *tokens: str) -> str:
        if self.peek() not in tokens:
            raise self.expected(" or ".join(f'"{token}"' for token in tokens))
        return self.take()

    def finish(self) -> None:
        if self.peek():
            raise self.expected("the end")

    def number(self) -> int:
        if not re.fullmatch("[0-9]+", self.peek()):
            raise self.expected("a whole number, 0 or more,")
        if len(self.peek()) > MAX_DIGITS:
            raise LimitError(f"a number has more than {MAX_DIGITS:,} digits")
        return int(self.take())

    def name(self, what: str) -> str:
        if not NAME.fullmatch(self.peek()):
            raise self.expected(what)
        return self.take()

    def object(self) -> str:
        name = self.name("an object")
        if name not in self.names.objects:
            raise InputError(f'there is no object "{shortened(name)}"')
        return name

    def element_name(self) -> str:
        if not self.peek().startswith('"'):
            return self.name("an observed element")
        try:
            name: str = json.loads(self.peek())
        except ValueError:
            raise self.expected("a name in closed quotes") from None
        self.take()
        return name

    def path(self, depth: int = 0) -> Path | None:
        """The next path, or None for a bare `id`, whose object the context must supply."""
        if depth > MAX_NESTING:
            raise LimitError(f"brackets are nested more than {MAX_NESTING} deep")
        factors: list[Path] = []
        length = 0
        while True:
            if factor := self._power(depth):
                if factors and factors[-1].target != factor.source:
                    raise InputError(
                        f"{shortened(str(factors[-1]))} ends at {factors[-1].target} "
                        f"but {shortened(str(factor))} starts at {factor.source}"
                    )
                factors.append(factor)
                length = _checked_length(length + len(factor.arrows))
            if not self.skip(";"):
                break
        if not factors:
            return None
        arrows = tuple(arrow for factor in factors for arrow in factor.arrows)
        return Path(factors[0].source, factors[-1].target, arrows)

    def _power(self, depth: int) -> Path | None:
        base = self._atom(depth)
        if not self.skip("^"):
            return base
        times = self.number()
        if base is None or not base.arrows or times == 1:
            return base
        if base.source != base.target:
            raise InputError(f"{shortened(str(base))} goes {_ends(base)}, so it has no powers")
        if times > LARGE_EXPONENT and len(base.arrows) == 1 and base.arrows[0] in self.names.cycles:
            start, period = self.names.cycles[base.arrows[0]]
            if times > start + period:
                times = start + 1 + (times - start - 1) % period
        _checked_length(len(base.arrows) * times)
        return base._replace(arrows=base.arrows * times)

    def _atom(self, depth: int) -> Path | None:
        if self.skip("("):
            inner = self.path(depth + 1)
            self.one_of(")")
            return inner
        name = self.name("an arrow")
        if name == "id":
            if not self.skip("["):
                return None
            x = self.object()
            self.one_of("]")
            return Path(x, x)
        if name not in self.names.arrows:
            raise InputError(f'there is no arrow "{shortened(name)}"')
        return Path(*self.names.arrows[name], (name,))


def typed(paths: Sequence[Path | None], shape: Shape) -> tuple[Path, ...]:
    """`paths`, checked against `shape`, with each bare `id` given its object."""
    objects = _letters(paths, shape)
    result = []
    for path, (source, target) in zip(paths, map(tuple, shape), strict=True):
        if path is None and source not in objects:
            raise InputError('nothing says which object "id" is on; write id[OBJECT]')
        result.append(path or Path(objects[source], objects[source]))
        if (objects[source], objects[target]) != result[-1][:2]:
            raise InputError(_mismatch(paths, shape))
    return tuple(result)


def written(paths: Sequence[Path], shape: Shape) -> list[str]:
    """The texts that `typed` reads back as `paths`."""
    known = _letters([path if path.arrows else None for path in paths], shape)
    return [
        str(path) if letters[0] in known else f"id[{path.source}]"
        for path, letters in zip(paths, shape, strict=True)
    ]


def written_element(name: str) -> str:
    return name if NAME.fullmatch(name) else json.dumps(name, ensure_ascii=False)


def shortened(text: str, limit: int = 80) -> str:
    """`text` on one line and cut to a length that an error message can hold."""
    text = " ".join(text.split())
    return text if len(text) <= limit else f"{text[: limit // 2]}…{text[-limit // 2 :]}"


@contextmanager
def located(where: str) -> Iterator[None]:
    """Put `where` in front of any error raised inside."""
    try:
        yield
    except JumpscopeError as error:
        raise type(error)(f"{where}: {error}") from None


def cycles_of(equations: Iterable[Equation]) -> dict[str, tuple[int, int]]:
    cycles: dict[str, tuple[int, int]] = {}
    for left, right in equations:
        arrows = {*left.arrows, *right.arrows}
        short, long = sorted((len(left.arrows), len(right.arrows)))
        if len(arrows) == 1 and short < long:
            arrow, cycle = arrows.pop(), (short, long - short)
            cycles[arrow] = min(cycle, cycles.get(arrow, cycle), key=sum)
    return cycles


def _letters(paths: Sequence[Path | None], shape: Shape) -> dict[str, str]:
    objects: dict[str, str] = {}
    for path, (source, target) in zip(paths, map(tuple, shape), strict=True):
        if path:
            objects.setdefault(source, path.source)
            objects.setdefault(target, path.target)
    identities = [tuple(ends) for path, ends in zip(paths, shape, strict=True) if path is None]
    for source, target in identities * len(identities):
        if known := objects.get(source) or objects.get(target):
            objects.setdefault(source, known)
            objects.setdefault(target, known)
    return objects


def _mismatch(paths: Sequence[Path | None], shape: Shape) -> str:
    kinds = [f"goes {_ends(path)}" if path else "is an identity" for path in paths]
    if shape == PARALLEL:
        return f"the left side {kinds[0]} but the right side {kinds[1]}"
    wanted = ", ".join(f"{source} -> {target}" for source, target in map(tuple, shape))
    found = (f"{shortened(str(p or 'id'))} {kind}" for p, kind in zip(paths, kinds, strict=True))
    return f"it takes {wanted}, but {', '.join(found)}"


def _ends(path: Path) -> str:
    return f"{path.source} -> {path.target}"


def checked_total(total: int, paths: Iterable[Path]) -> int:
    """`total` with the lengths of `paths` added: a short file can spell very many long powers."""
    total += sum(len(path.arrows) for path in paths)
    if total > MAX_TOTAL_LENGTH:
        raise LimitError(f"the paths together pass the limit of {MAX_TOTAL_LENGTH:,} arrows")
    return total


def _checked_length(length: int) -> int:
    if length > MAX_PATH_LENGTH:
        raise LimitError(f"a path is longer than the limit of {MAX_PATH_LENGTH:,} arrows")
    return length
