r"""Following `\input` and expanding the document's own simple macros, as TeX would."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from jumpscope.errors import InputError, LimitError
from jumpscope.files import read_text
from jumpscope.scope.checking.documents.parts import MAX_DOCUMENT_BYTES, Location
from jumpscope.scope.checking.documents.tex_tokens import Token, tokens

MAX_MACRO_DEPTH = 100
MAX_EXPANDED_TOKENS = 1_000_000
MAX_INPUTS = 10_000

_NEW_COMMAND = {r"\newcommand", r"\renewcommand", r"\providecommand", r"\DeclareRobustCommand"}
_DEF = {r"\def", r"\gdef", r"\edef", r"\xdef"}
_INPUT = {r"\input", r"\include", r"\subfile", r"\import", r"\subimport"}
_STRUCTURE = re.compile(r"\\(?:begin|end|label|item|part|chapter|(?:sub)*section|input|include)")
_CONDITIONAL = re.compile(r"\\if(?!f$)\w*")
_PROGRAMMING = re.compile(r"@|\\(?:if(?!f\b)|[gex]?def\b|let\b|csname|expandafter|futurelet)")


@dataclass(frozen=True)
class Macro:
    body: list[Token]
    arguments: int = 0
    default: list[Token] | None = None  # of an optional first argument


def spelled(group: list[Token]) -> str:
    return "".join(token.text for token in group)


class Expander:
    """The tokens of a document, with definitions, inputs and macro calls worked out."""

    def __init__(self, path: Path) -> None:
        self.warnings: list[str] = []
        self.preamble: Location | None = None  # its start, while inside it
        self._folder = path.parent
        self._files: list[tuple[Path, Iterator[Token], list[Token]]] = []  # open ones, outer first
        self._pending: list[Token] = []  # next token last
        self._macros: dict[str, Macro] = {}
        self._bytes = self._expanded = self._inputs = 0
        self._open(path)

    def __iter__(self) -> Iterator[Token]:
        while token := self._take(across_files=True):
            if token.kind != "macro" or not self._obey(token):
                yield token

    def argument(self, owner: Token) -> list[Token]:
        """The next braced group without its braces, or else the next single token."""
        token = self._take_visible()
        if token is None or token.kind in ("close", "paragraph"):
            raise InputError(f"{owner.at}: {owner.text} lacks an argument")
        if token.kind == "open":
            return self._until("}", token)
        if token.kind == "text" and token.text[0] != "#":
            first, rest = token.text.lstrip()[0], token.text.lstrip()[1:]
            self._pending += [token._replace(text=rest)] if rest else []
            return [token._replace(text=first)]
        return [token]

    def optional(self) -> list[Token] | None:
        opening = self.accept("[")
        return self._until("]", opening) if opening else None

    def accept(self, text: str) -> Token | None:
        """Take the next visible token if it is `text`; otherwise take nothing."""
        seen = []
        while token := self._take():
            if token.text == text:
                return token
            seen.append(token)
            if token.kind != "text" or token.text.strip():
                break
        self._pending += reversed(seen)
        return None

    def _take(self, *, across_files: bool = False) -> Token | None:
        while self._files:
            if token := (self._pending.pop() if self._pending else next(self._files[-1][1], None)):
                return token
            if not across_files:
                break
            self._pending = self._files.pop()[2]
        return None

    def _take_visible(self) -> Token | None:
        while (token := self._take()) and token.kind == "text" and not token.text.strip():
            pass
        return token

    def _until(self, closing: str, opening: Token) -> list[Token]:
        group: list[Token] = []
        depth = 0
        while (token := self._take()) and depth >= 0:
            if token.text == closing and depth == 0:
                return group
            depth += (token.kind == "open") - (token.kind == "close")
            group.append(token)
        raise InputError(f'{opening.at}: "{opening.text}" is never closed; add "{closing}"')

    def _obey(self, token: Token) -> bool:
        name = token.text
        if name in self._macros:
            self._expand(token, self._macros[name])
        elif name in _NEW_COMMAND or name == r"\DeclareMathOperator":
            self._new_command(token)
        elif name in _DEF:
            self._def()
        elif name == r"\let":
            self._let(token)
        elif name in _INPUT:
            self._input(token)
        elif name == r"\usepackage":
            self._use_packages(token)
        elif name == r"\iffalse":
            self._skip_false_branch(token)
        else:
            return False
        return True

    def _new_command(self, token: Token) -> None:
        self.accept("*")
        name = spelled(self.argument(token)).strip()
        count, default = spelled(self.optional() or []).strip(), self.optional()
        if not re.fullmatch("[0-9]?", count):
            raise InputError(f"{token.at}: {name} must take from 0 to 9 arguments")
        body = self.argument(token)
        if token.text != r"\providecommand" or name not in self._macros:
            self._define(name, Macro(body, int(count or 0), default))

    def _def(self) -> None:
        head = []
        while (token := self._take_visible()) and token.kind != "open":
            head.append(token.text)
        body = self._until("}", token) if token else []
        if head and all(re.fullmatch("#[1-9]", part) for part in head[1:]):
            self._define(head[0], Macro(body, len(head) - 1))

    def _let(self, token: Token) -> None:
        name = spelled(self.argument(token))
        meaning = self._take_visible()
        if meaning and meaning.text.strip() == "=":
            meaning = self._take_visible()
        if meaning and meaning.text in self._macros:
            self._define(name, self._macros[meaning.text])

    def _define(self, name: str, macro: Macro) -> None:
        """Keep a macro that is plain substitution. Any other is left in the text as typed."""
        self._macros.pop(name, None)
        if not (_STRUCTURE.fullmatch(name) or _PROGRAMMING.search(spelled(macro.body))):
            self._macros[name] = macro

    def _expand(self, call: Token, macro: Macro) -> None:
        if call.depth >= MAX_MACRO_DEPTH:
            raise InputError(f"{call.at}: {call.text} expands without end; correct its definition")
        values = []
        if macro.default is not None:
            given = self.optional()
            values.append(macro.default if given is None else given)
        values += [self.argument(call) for _ in range(macro.arguments - len(values))]
        by_name = {f"#{number}": value for number, value in enumerate(values, 1)}
        for part in reversed(macro.body):
            result = by_name.get(part.text, [Token(part.kind, part.text, call.at, call.depth + 1)])
            self._pending += reversed(result)
            self._expanded += len(result) + len(part.text) // 20
            if self._expanded > MAX_EXPANDED_TOKENS:
                raise LimitError(f"{call.at}: macros expand past {MAX_EXPANDED_TOKENS:,} tokens")

    def _skip_false_branch(self, opening: Token) -> None:
        depth = 0
        while token := self._take():
            if depth == 0 and token.text in (r"\fi", r"\else"):
                return
            # A macro like \ifthenelse takes braces, and no \fi.
            opens = _CONDITIONAL.fullmatch(token.text) and not self.accept("{")
            depth += bool(opens) - (token.text == r"\fi")
        raise InputError(rf"{opening.at}: \iffalse is never closed; add \fi")

    def _input(self, token: Token) -> None:
        name = self._file_name(token)
        if "import" in token.text:
            name = str(Path(name, self._file_name(token)))
        folders = (self._folder, self._files[-1][0].parent)
        found = [f / n for f in folders for n in (f"{name}.tex", name) if _is_file(f / n)]
        if found:
            self._open(found[0], token.at)
        elif self.preamble:  # most likely part of the TeX installation
            self.warnings.append(f'{token.at}: no file "{name}" here, so its macros are not read')
        else:
            raise InputError(f'{token.at}: {token.text}: no file "{name}" in {self._folder}')

    def _file_name(self, owner: Token) -> str:
        if opening := self.accept("{"):
            parts = self._until("}", opening)
            bodies = (self._macros.get(part.text, Macro([part])).body for part in parts)
            return "".join(map(spelled, bodies)).strip().strip('"')
        token = self._take_visible()
        if token is None or token.kind != "text":
            raise InputError(f"{owner.at}: {owner.text} lacks a file name")
        name, _, rest = token.text.strip().partition(" ")
        self._pending.append(token._replace(text=f" {rest}"))
        return name

    def _use_packages(self, token: Token) -> None:
        self.optional()
        for name in spelled(self.argument(token)).split(","):
            path = self._folder / f"{name.strip()}.sty"
            if _is_file(path) and not any(path.samefile(file[0]) for file in self._files):
                self._open(path, token.at)

    def _open(self, path: Path, at: Location | None = None) -> None:
        if any(path.samefile(file[0]) for file in self._files):
            cycle = " → ".join(file.name for file in [*(file[0] for file in self._files), path])
            raise InputError(rf"{at}: the files include each other in a cycle ({cycle})")
        source = read_text(path, MAX_DOCUMENT_BYTES)
        self._bytes += len(source)
        self._inputs += 1
        if self._bytes > MAX_DOCUMENT_BYTES or self._inputs > MAX_INPUTS:
            limit = f"{MAX_DOCUMENT_BYTES:,} characters or {MAX_INPUTS:,} files"
            raise LimitError(f"{at}: the document includes more than {limit}")
        self._files.append((path, tokens(source, str(path)), self._pending))
        self._pending = []


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:  # a name that is too long
        return False
