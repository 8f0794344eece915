"""The known pairs: those that ship, and those that a user adds."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches
from functools import cache
from pathlib import Path

from jumpscope.errors import InputError
from jumpscope.files import parse_toml, read_text, validated
from jumpscope.scope.framings.pair import Pair, spelling

SHIPPED = Path(__file__).with_name("pairs")
MAX_PAIR_BYTES = 2**20

PairSource = Pair | Path | str

_registered: dict[str, Pair] = {}


class Catalog(Mapping[str, Pair]):
    """Pairs by key, and by the names of their framings."""

    def __init__(self, pairs: Iterable[Pair]) -> None:
        self._pairs = {pair.key: pair for pair in pairs}
        self._routes: dict[tuple[str, str], tuple[Pair, bool]] = {}
        for pair in self._pairs.values():
            for a in pair.a.spellings:
                for b in pair.b.spellings:
                    self._add_route(pair, a, b)

    def __getitem__(self, key: str) -> Pair:
        return self._pairs[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._pairs)

    def __len__(self) -> int:
        return len(self._pairs)

    def find(self, source: str, target: str, where: str = "") -> tuple[Pair, bool]:
        """The pair that joins two framings, and whether source → target is its a → b.

        >>> pair, forward = load_framings().find("Modules", "vector_space")
        >>> pair.title, forward
        ('vector spaces → module theory', False)
        """
        if route := self._routes.get((spelling(source), spelling(target))):
            return route
        problem = self._why_no_route(source, target)
        advice = "list pairs with `jumpscope framings`, or add one with --framings"
        one_line = " ".join(f"{problem}; {advice}".split())
        raise InputError(f"{where}: {one_line}" if where else one_line)

    def partners(self, name: str) -> list[str]:
        """The names of the framings that `name` is paired with."""
        return [
            other.name
            for pair in self.values()
            for own, other in ((pair.a, pair.b), (pair.b, pair.a))
            if own.is_called(name)
        ]

    def _add_route(self, pair: Pair, a: str, b: str) -> None:
        if taken := self._routes.get((a, b)):
            raise InputError(
                f'pairs "{pair.key}" and "{taken[0].key}" join the same framings; '
                f'rename a framing, or set key = "{taken[0].key}" to replace that pair'
            )
        self._routes[a, b] = pair, True
        self._routes[b, a] = pair, False

    def _why_no_route(self, source: str, target: str) -> str:
        for name in (source, target):
            if not self.partners(name):
                known = [side.name for pair in self.values() for side in (pair.a, pair.b)]
                close = get_close_matches(name[:100].lower(), known, n=1, cutoff=0.75)
                hint = f' (did you mean "{close[0]}"?)' if close else ""
                return f'unknown framing "{name[:100]}"{hint}'
        partners = ", ".join(self.partners(source))
        return f'no pair joins "{source}" and "{target}" ("{source}" pairs with {partners})'


def load_framings(extra: PairSource | Iterable[PairSource] | None = None) -> Catalog:
    """The shipped and registered pairs, with `extra` ones: `Pair`s, TOML files, or folders of them.

    An extra pair replaces the shipped pair that has its key.
    """
    sources = [extra] if isinstance(extra, Pair | Path | str) else extra or []
    added: dict[str, Pair] = {}
    for source in sources:
        for pair in _pairs_from(source):
            if added.setdefault(pair.key, pair) != pair:
                raise InputError(f'{source}: two pairs have the key "{pair.key}"; rename one')
    return Catalog([*_shipped(), *_registered.values(), *added.values()])


def register_framings(source: PairSource) -> None:
    """Make a `Pair`, or the pairs in a file or folder, known wherever this process takes one."""
    pairs = {pair.key: pair for pair in _pairs_from(source)}
    if taken := [pair.key for pair in _shipped() if pair.key in pairs]:
        raise InputError(f'pair "{taken[0]}" comes with jumpscope; choose another key')
    load_framings(source)  # refuses two pairs that join the same framings
    _registered.update(pairs)


def registered_keys() -> set[str]:
    return set(_registered)


def read_pair(path: Path) -> Pair:
    """A user's pair file, checked. The key is the file's name unless the file gives one."""
    data = parse_toml(read_text(path, MAX_PAIR_BYTES), str(path))
    if isinstance(data.get("kind"), str):
        data["kind"] = spelling(data["kind"])
    return _checked({"key": path.stem, **data}, str(path))


@cache
def _shipped() -> tuple[Pair, ...]:
    return tuple(
        Pair.from_json({"key": path.stem, **parse_toml(read_text(path), path.name)})
        for path in sorted(SHIPPED.glob("*.toml"))
    )


def _pairs_from(source: PairSource) -> list[Pair]:
    if isinstance(source, Pair):
        return [_checked(source.to_json(), f'pair "{source.key}"')]
    path = Path(source)
    if not path.is_dir():
        return [read_pair(path)]
    files = sorted(file for file in path.glob("[!.]*") if file.suffix.lower() == ".toml")
    if not files:
        raise InputError(f"{path}: no .toml files in this folder")
    return [read_pair(file) for file in files]


def _checked(data: object, where: str) -> Pair:
    from pydantic import RootModel

    pair = validated(RootModel[Pair], data, where).root
    if problem := next(_problems(pair), None):
        raise InputError(f"{where}: {problem}")
    return pair


def _problems(pair: Pair) -> Iterator[str]:
    if not spelling(pair.key) or "" in pair.a.spellings | pair.b.spellings:
        yield "the key, and each framing's name and aliases, must not be blank"
    if pair.a.spellings & pair.b.spellings:
        yield "[a] and [b] share a name or alias; give each its own"
    if pair.vertical and not (pair.hypothesis.strip() and pair.pins):
        yield "a vertical pair needs a hypothesis and at least one [[pins]] table"
    if not pair.vertical and (pair.hypothesis or pair.pins):
        yield f'a {pair.kind} pair has no hypothesis or pins; remove them or set kind = "vertical"'
    if len({spelling(pin.name) for pin in pair.pins} - {""}) < len(pair.pins):
        yield "each pin needs a name of its own"
    if not all(word.strip() for swap in pair.swaps.items() for word in swap):
        yield "swaps: a word is blank"
    for pin in pair.pins:
        if pin.frozen and not any(pin in shipped.pins for shipped in _shipped()):
            yield f'pin "{pin.name}" is not as the paper registered it; remove frozen = true'
        for pattern in (pin.pattern, *pin.synonyms):
            if problem := _pattern_problem(pattern):
                yield f'pin "{pin.name}": the pattern {problem}'
    try:
        json.dumps(pair.check, allow_nan=False)
    except (TypeError, ValueError):
        yield "check: use only text, numbers, lists and tables, which a run folder can store"


def _pattern_problem(pattern: str) -> str | None:
    if "\b" in pattern:
        return "holds a backspace; put it in 'single quotes', where \\b is a word boundary"
    try:
        return "matches empty text" if re.search(pattern, "") else None
    except (re.error, OverflowError, RecursionError) as error:
        return f"is not a regular expression: {error}"
