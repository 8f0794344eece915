r"""Finding the JSON object in a reply, as models really write it.

It may stand in prose or a fence, with stray or single quotes, trailing commas or comments, and with
LaTeX whose backslashes were never escaped: `\mathbb` is no JSON, and `\text` starts with a tab.
"""

import json
import re
from collections.abc import Collection, Iterator
from typing import Any

from jumpscope.files import column_name

MAX_OBJECTS = 64  # only so many are tried, from the end, which keeps the search linear
MAX_DEPTH = 8

_START = re.compile(r"""\{(?=\s*+(?:["'“]\w[\w -]{0,40}+["'”]|\w{2,40}+)\s*+:)""")
# A quotation mark belongs to its string unless what follows could follow a string.
_INNER_QUOTE = r""" "(?!\s*+(?:[]}:/\#]|\\}|,\s*+(?:[]["'“{}/\#]|[\w.+-]{1,40}+\s*+[],:]))) """
_TOKEN = re.compile(
    rf"""\s*+(?:(?:(?://|\#)[^\n]*+|/\*[^*]*+\*/)\s*+)*+(?:
        (?P<text>"(?:[^"\\]|\\.|{_INNER_QUOTE})*+"|'(?:[^'\\]|\\.)*+'|“[^”]*+”)
        |\\?(?P<mark>[][{{}}:,])
        |(?P<word>[\w.=+-]++))""",
    re.VERBOSE | re.DOTALL,
)
_ESCAPE = re.compile(r"""\\(?:u[0-9a-fA-F]{4}|["\\/bfnrt])|(\\'|\\|")""")
_CONTROLS = {"\b": "b", "\f": "f", "\n": "n", "\r": "r", "\t": "t"}
_LOST_COMMAND = re.compile(
    r"[\b\f\r\t](?=[a-z])|\n(?=(?:eq?|eg|u|i|ot|otin|abla|mid|leq|geq|cong|subseteq)\b)"
)


def last_object(reply: str, keys: Collection[str], material: str) -> dict[str, Any]:
    """The last object in `reply` that has one of `keys` and was not copied from `material`.

    Numbers and constants come back as text. Empty if there is none, or if the last is broken: an
    earlier one would be a draft.

    >>> last_object("So: {'Same': True,} Done.", ["same"], "")
    {'same': 'True'}
    """
    shown = _skeleton(material)
    named = re.compile(rf"""\b(?:{"|".join(keys)})["'”]?\s*+:""", re.IGNORECASE)
    found: dict[str, Any] = {}
    for written, parsed in _objects(reply):
        if named.search(written) and _skeleton(written) not in shown:
            found = parsed
    return found


def with_latex(text: str) -> str:
    r"""`text` with the commands that JSON took for control characters put back.

    >>> print(with_latex("\frac{1}{2} \neq \text{one}"))
    \frac{1}{2} \neq \text{one}
    """
    return _LOST_COMMAND.sub(lambda found: "\\" + _CONTROLS[found[0]], text)


def locate(quotation: str, text: str) -> str | None:
    r"""The part of `text` that `quotation` spells, whether or not its backslashes were escaped.

    Nothing else is forgiven: letter case, spacing and wording must be the text's own.

    >>> print(locate("in $\textbf{Set}$", r"Work in $\textbf{Set}$."))
    in $\textbf{Set}$
    """
    wanted = _unescaped(quotation)[0]
    flat, places = _unescaped(text)
    start = flat.find(wanted)
    if start < 0 or not quotation.strip():
        return None
    return text[places[start] : places[start + len(wanted)]]


def _unescaped(text: str) -> tuple[str, list[int]]:
    """One spelling for all that escapes can confuse, and each character's place in `text`."""
    pieces, places = [], []
    for found in re.finditer(r"""\\++["'/]?|.""", text, re.DOTALL):
        last = found[0][-1]
        piece = "\\" + _CONTROLS[last] if last in _CONTROLS else last
        pieces.append(piece)
        places += [found.start()] * len(piece)
    return "".join(pieces), [*places, len(text)]


def _skeleton(text: str) -> str:
    return re.sub(r"""[\s"'“”\\,]+""", "", text).lower()


def _objects(reply: str) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each outermost object, as written and as parsed. A broken one is parsed as empty."""
    starts = [found.start() for found in _START.finditer(reply)][-MAX_OBJECTS:]
    end = 0
    for start, following in zip(starts, [*starts[1:], len(reply)], strict=False):
        if start < end:
            continue
        try:
            strict, stop = _as_strict_json(reply, start)
            parsed = json.loads(strict, strict=False, object_pairs_hook=_flat)
        except ValueError:
            yield reply[start:following], {}
        else:
            end = stop
            yield reply[start:end], parsed


def _as_strict_json(reply: str, position: int) -> tuple[str, int]:
    tokens: list[str] = []
    depth = 0
    while depth <= MAX_DEPTH and (token := _TOKEN.match(reply, position)):
        position, mark = token.end(), token["mark"]
        if mark is None:
            tokens.append(_string(token["word"] or token["text"][1:-1]))
            continue
        if mark in "]}" and tokens[-1] == ",":
            tokens.pop()
        tokens.append(mark)
        depth += (mark in "[{") - (mark in "]}")
        if depth == 0:
            return "".join(tokens), position
    raise ValueError("the object does not close")


def _string(body: str) -> str:
    repairs = {"\\'": "'", "\\": "\\\\", '"': '\\"'}
    return '"' + _ESCAPE.sub(lambda found: repairs.get(found[1], found[0]), body) + '"'


def _flat(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Keys in one spelling, with those of a wrapped object, as in {"codes": {...}}, lifted out."""
    own: dict[str, Any] = {}
    lifted: dict[str, Any] = {}
    for key, value in pairs:
        if own.setdefault(column_name(key), value) != value:
            raise ValueError("one key has two values")
        if isinstance(value, dict):
            lifted |= value
    return lifted | own
