"""The headings, prose and theorem-like environments of a LaTeX document."""

from dataclasses import dataclass, field
from pathlib import Path

from jumpscope.errors import InputError, LimitError
from jumpscope.scope.checking.documents.parts import (
    CONVENTION_KINDS,
    STATEMENT_KINDS,
    Heading,
    Part,
    Prose,
    Statement,
)
from jumpscope.scope.checking.documents.tex_expansion import Expander, spelled
from jumpscope.scope.checking.documents.tex_tokens import Token

MAX_NESTING = 255  # TeX's own limit on groups

_HEADINGS = ["part", "chapter", "section", "subsection", "subsubsection"]
_CLOSING = {"{": "}", "$": "$", "$$": "$$", r"\(": r"\)", r"\[": r"\]"}
_THEOREM_DECLARATIONS = {r"\newtheorem", r"\spnewtheorem", r"\declaretheorem", r"\newtcbtheorem"}
_ENVIRONMENT_DECLARATIONS = {r"\newenvironment", r"\renewenvironment"}
_UNREAD = {"proof", "solution", "abstract", "figure", "table", "thebibliography"}


@dataclass
class _Text:
    """The text of a statement, or of the prose between statements, as it is gathered."""

    kind: str = ""
    title: str = ""
    label: str = ""
    tokens: list[Token] = field(default_factory=list)


@dataclass(frozen=True)
class _Group:
    opening: Token
    closing: str
    text: _Text | None = None  # where the group gathers text of its own


def read_latex(path: Path) -> tuple[list[Part], list[str]]:
    """The document's parts in order, and warnings."""
    reader = _Reader(Expander(path))
    reader.read()
    return reader.parts, reader.source.warnings


class _Reader:
    def __init__(self, source: Expander) -> None:
        self.source = source
        self.parts: list[Part] = []
        self._kinds: dict[str, str] = {}  # the printed name of each declared environment
        self._groups: list[_Group] = []
        self._texts = [_Text()]
        self._finished = False

    def read(self) -> None:
        for token in self.source:
            if token.kind == "macro":
                self._macro(token)
            elif not self.source.preamble:
                self._markup(token)
            if self._finished:
                break
        if self._groups:
            raise self._unclosed()
        if preamble := self.source.preamble:
            raise InputError(rf"{preamble}: no \begin{{document}} follows \documentclass")
        self._end_paragraph()

    def _markup(self, token: Token) -> None:
        expected = self._groups[-1].closing if self._groups else None
        if token.kind == "paragraph" and expected in ("$", "$$", r"\)", r"\]"):
            raise self._unclosed()
        if token.kind == "paragraph" and self._texts[-1].kind in ("", "convention"):
            self._end_paragraph()
            return
        if token.text == "$$" and expected == "$":
            pass  # one formula ends and the next begins
        elif token.text == expected or token.text in ("}", r"\)", r"\]"):
            self._close(token, token.text)
        elif token.text in _CLOSING:
            self._push(_Group(token, _CLOSING[token.text]))
        self._texts[-1].tokens.append(token)

    def _macro(self, token: Token) -> None:
        name = token.text[1:]
        if token.text in _THEOREM_DECLARATIONS or token.text in _ENVIRONMENT_DECLARATIONS:
            self._declare(token)
        elif name == "documentclass":
            self.source.preamble = token.at
        elif name == "begin":
            self._begin(token, spelled(self.source.argument(token)).strip())
        elif self.source.preamble:
            return
        elif name == "end":
            self._end(token, spelled(self.source.argument(token)).strip())
        elif name in _HEADINGS:
            self._heading(token)
        elif name == "label":
            label, text = spelled(self.source.argument(token)).strip(), self._texts[-1]
            if self._groups and self._groups[-1].text is text:  # not an equation's or an item's
                text.label = text.label or label
        else:
            self._texts[-1].tokens.append(token)

    def _declare(self, token: Token) -> None:
        self.source.accept("*")
        self.source.optional()
        name = spelled(self.source.argument(token)).strip()
        self.source.optional()
        if token.text in _ENVIRONMENT_DECLARATIONS:
            self.source.optional()
            opening, _ = self.source.argument(token), self.source.argument(token)
            words = (word for part in opening for word in part.text.replace(".", " ").split())
            if kind := next(filter(self._kind_of, words), None):
                self._kinds[name] = self._kind_of(kind)
        elif token.text == r"\declaretheorem":
            self._kinds[name] = name
        else:
            self._kinds[name] = spelled(self.source.argument(token)).strip().lower() or name

    def _kind_of(self, environment: str) -> str:
        name = environment.removesuffix("*")
        kind = self._kinds.get(environment, name.lower())
        if CONVENTION_KINDS.fullmatch(kind):
            return "convention"
        known = environment in self._kinds or STATEMENT_KINDS.fullmatch(name)
        return kind if known and kind not in _UNREAD else ""

    def _begin(self, token: Token, name: str) -> None:
        if name == "document":
            self.source.preamble = None
        if self.source.preamble:
            return
        text = None
        if kind := self._kind_of(name):
            text = _Text(kind, spelled(self.source.optional() or []).strip())
        elif name.removesuffix("*") in _UNREAD:
            text = _Text("unread")
        if text:
            self._end_paragraph()
            self._texts.append(text)
        self._push(_Group(token._replace(text=rf"\begin{{{name}}}"), rf"\end{{{name}}}", text))

    def _end(self, token: Token, name: str) -> None:
        group = self._close(token, rf"\end{{{name}}}")
        self._texts[-1].tokens.append(token._replace(text=" "))
        self._finished = name == "document" and not self._groups
        if text := group.text:
            self._end_paragraph()
            self._texts.pop()
            if text.kind not in ("convention", "unread"):
                body = _joined(text.tokens).strip()
                self.parts.append(
                    Statement(group.opening.at, text.kind, body, text.label, text.title)
                )

    def _heading(self, token: Token) -> None:
        self._end_paragraph()
        self.source.accept("*")
        self.source.optional()
        unit = token.text[1:]
        self.parts.append(
            Heading(_HEADINGS.index(unit), unit, spelled(self.source.argument(token)))
        )

    def _end_paragraph(self) -> None:
        text = self._texts[-1]
        if text.kind in ("", "convention"):
            if first := next((token for token in text.tokens if token.text.strip()), None):
                self.parts.append(Prose(first.at, _joined(text.tokens).strip(), bool(text.kind)))
            text.tokens = []

    def _push(self, group: _Group) -> None:
        if len(self._groups) >= MAX_NESTING:
            raise LimitError(f"{group.opening.at}: nested more than {MAX_NESTING} groups deep")
        self._groups.append(group)

    def _close(self, token: Token, closing: str) -> _Group:
        if self._groups and self._groups[-1].closing == closing:
            return self._groups.pop()
        if any(group.closing == closing for group in self._groups):
            raise self._unclosed()
        problem = f'{token.at}: "{closing}" closes nothing'
        if self._groups:
            opening = self._groups[-1].opening
            problem += f'; "{opening.text}" is open from {opening.at}'
        raise InputError(problem)

    def _unclosed(self) -> InputError:
        opening, closing = self._groups[-1].opening, self._groups[-1].closing
        return InputError(f'{opening.at}: "{opening.text}" is never closed; add "{closing}"')


def _joined(tokens: list[Token]) -> str:
    r"""The text as typed, but for a space where an expansion would run `\in` into a letter."""
    pieces = []
    for before, token in zip([None, *tokens], tokens, strict=False):
        if (
            before
            and before.kind == "macro"
            and before.text[-1].isalpha()
            and token.text[0].isalpha()
        ):
            pieces.append(" ")
        pieces.append(token.text)
    return "".join(pieces)
