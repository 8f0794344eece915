"""LaTeX as a stream of tokens that know their file and line. pylatexenc reads the markup."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from pylatexenc.latexwalker import LatexWalker, LatexWalkerEndOfStream, LatexWalkerParseError
from pylatexenc.macrospec import LatexContextDb

from jumpscope.errors import InputError
from jumpscope.scope.checking.documents.parts import Location

Kind = Literal["text", "macro", "open", "close", "math", "paragraph"]

_KINDS: dict[str, Kind] = {
    "macro": "macro",
    "brace_open": "open",
    "brace_close": "close",
    "mathmode_inline": "math",
    "mathmode_display": "math",
}
# Runs of text are taken whole: the library would return them a character at a time.
_TEXT = re.compile(r"(?P<paragraph>\n\s*\n)|[\[\]*\n]|#\d?|[^\\{}$%\[\]*#\n]+")
_VERBATIM = re.compile(
    r"\\begin\s*\{((?:[vV]erbatim|lst[a-z]+|minted|comment|alltt|filecontents)\*?)\}"
)
# Places where braces, dollars and percent signs are not markup.
_LITERAL = re.compile(
    r"\\(?:verb\*?|lstinline)([^\sa-zA-Z{\[]).{0,1000}?\1|\\(?:url|href|path|lstinline)\{[^{}\n]*\}"
    r"|(?<=[<>])\{[^{}$]{0,40}(?:\$|\\[()])[^{}$]{0,40}\}"
)


class Token(NamedTuple):
    kind: Kind
    text: str  # as typed, without the spaces after a macro
    at: Location
    depth: int = 0  # how many macro expansions it came through


def tokens(source: str, file: str) -> Iterator[Token]:
    walker = LatexWalker(source, latex_context=LatexContextDb(), tolerant_parsing=False)
    state = walker.make_parsing_state()
    position, at = 0, Location(file, 1)
    while position < len(source):
        kind: Kind | None = None
        if run := _TEXT.match(source, position):
            kind, end = "paragraph" if run.lastgroup else "text", run.end()
        elif not (end := _skipped(source, position, at)):
            try:
                token = walker.get_token(position, environments=False, parsing_state=state)
            except (LatexWalkerParseError, LatexWalkerEndOfStream):
                raise InputError(f"{at}: a backslash with no command after it") from None
            kind = _KINDS.get(token.tok, None if token.tok == "comment" else "text")
            end = position + token.len - (len(token.post_space) if kind == "macro" else 0)
        text = source[position:end]
        if text == r"\endinput":
            return
        if kind:
            yield Token(kind, text, at)
        position = end
        if "\n" in text:
            at = Location(file, at.line + text.count("\n"))


def _skipped(source: str, position: int, at: Location) -> int:
    """The end of the verbatim text that starts at `position`, or 0."""
    if block := _VERBATIM.match(source, position):
        closing = rf"\end{{{block[1]}}}"
        if (end := source.find(closing, position)) < 0:
            raise InputError(f"{at}: {block[0]} is never closed; add {closing}")
        return end + len(closing)
    literal = _LITERAL.match(source, position)
    return literal.end() if literal else 0
