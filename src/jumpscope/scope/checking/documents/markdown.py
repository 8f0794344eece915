r"""The headings, prose and statements of a Markdown document.

A statement starts with its name (`**Theorem 2 (title).**`, or a heading), or is fenced: a Pandoc
or Quarto `:::` block, a MyST directive, or a LaTeX environment on lines of its own.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from markdown_it import MarkdownIt

from jumpscope.errors import InputError
from jumpscope.files import read_text
from jumpscope.scope.checking.documents.parts import (
    CONVENTION_KINDS,
    MAX_DOCUMENT_BYTES,
    STATEMENT_KINDS,
    Heading,
    Location,
    Part,
    Prose,
    Statement,
)

_KIND = STATEMENT_KINDS.pattern
_NAMED = re.compile(
    rf"""(?P<bold>[*_]{{0,3}})(?P<kind>{_KIND})\b
    (?:\.?[ ](?P<number>[A-Z]?[\d.]{{0,12}}\d[a-z]?|(?-i:[A-Z])(?=[*_.:]|[ ]\(|$)))?
    [*_]{{0,3}}[ ]?(?:\((?P<title>[^()]{{1,200}})\))?
    (?P<stop>[*_]{{0,3}}[ ]?[.:—–][*_]{{0,3}}|[*_]{{1,3}})?""",
    re.IGNORECASE | re.VERBOSE,
)
_FENCED = re.compile(
    rf"(?::{{3,}} ?(?:\{{[^{{}}]{{0,200}}?[.#:]|\{{)?|\\begin\{{)(?P<kind>{_KIND})\b\*?\}}?"
    r"(?:\[(?P<title>[^\]]{0,200})\])?",
    re.IGNORECASE,
)
_LABEL = re.compile(
    r"""(?:[{ ]#|<a (?:id|name)=["']|\\label\{|^:label: ?)([\w:.-]+)(?:["']></a>|\})?"""
)
_PROOF = re.compile(
    r"(?:[*_]{0,3}|:{3,} ?\{?[.\w:]{0,4}|\\begin\{)(?:proof|solution)\b", re.IGNORECASE
)
_END_OF_PROOF = re.compile(r"[∎□■]|\\(?:qed|(?:black)?square|Box|end\{proof)|Q\.?E\.?D|^:::$")
_GOES_ON = re.compile(r"\$\$|\\\[|\\begin|[a-z(]|(?:Then|Here|Moreover)\b")


class _Line(NamedTuple):
    number: int
    text: str
    starts: Literal["", "paragraph", "item", "heading"] = ""
    level: int = 0  # of a heading
    quote: int = 0  # the line on which its block quote starts


@dataclass
class _Draft:
    first: _Line
    style: Literal["prose", "proof", "named", "heading", "fenced"]
    name: dict[str, str] = field(default_factory=dict)  # kind, title and number
    lines: list[str] = field(default_factory=list)
    closing: str = ""


def read_markdown(path: Path) -> list[Part]:
    parts: list[Part] = []
    draft = _Draft(_Line(1, ""), "prose")
    for line in _lines(read_text(path, MAX_DOCUMENT_BYTES)):
        if draft.style != "fenced" and (fresh := _start(line, draft)):
            parts += _finished(draft, path)
            if line.level and fresh.style == "prose":
                unit = "section" if line.level <= 2 else "subsection"
                parts.append(Heading(line.level, unit, line.text))
            draft = fresh
        else:
            draft.lines.append({"": "", "item": "- "}.get(line.starts, "\n") + line.text)
        closed = draft.closing and draft.lines and draft.lines[-1].endswith(draft.closing)
        if closed or (draft.style == "proof" and _END_OF_PROOF.search(line.text)):
            parts += _finished(draft, path)
            draft = _Draft(line, "prose")
    if draft.style == "fenced":
        at = Location(str(path), draft.first.number)
        raise InputError(f'{at}: this block is never closed; add "{draft.closing}"')
    return [*parts, *_finished(draft, path)]


def _lines(source: str) -> Iterator[_Line]:
    """The lines of text, without code, comments, or the marks of lists and quotes."""
    blocks = MarkdownIt("commonmark").disable(["inline", "code"]).parse(source)
    quote = items = 0
    for before, block in zip([None, *blocks], blocks, strict=False):
        first = block.map[0] + 1 if block.map else 0
        if block.tag == "blockquote" and block.level == 0:
            quote = first
        elif block.tag == "li":
            items += block.nesting
        elif block.type == "fence" and block.info.startswith("{prf:"):
            texts = [f":::{block.info}", *block.content.splitlines(), ":::"]
            yield from (_Line(first + n, text.strip()) for n, text in enumerate(texts))
        elif before and before.type == "heading_open":
            yield _Line(first, block.content, "heading", int(before.tag[1]), quote)
        elif block.type == "inline" or (block.type == "html_block" and "<!--" not in block.content):
            for n, text in enumerate(block.content.strip().split("\n")):
                yield _Line(
                    first + n, text.strip(), "" if n else "item" if items else "paragraph", 0, quote
                )


def _start(line: _Line, draft: _Draft) -> _Draft | None:
    """The new piece that `line` starts, or None if it carries on `draft`."""
    if fence := _FENCED.match(line.text):
        closing = ":::" if line.text[0] == ":" else rf"\end{fence[0][6:].partition('[')[0]}"
        rest = [] if closing == ":::" else [line.text[fence.end() :]]
        return _Draft(line, "fenced", fence.groupdict(""), rest, closing)
    named = _NAMED.match(line.text)
    if named and line.level and _names_a_statement(named, line.text):
        return _Draft(line, "heading", named.groupdict(""))
    if named and _leads_a_statement(named, line):
        if draft.style == "heading" and not draft.lines:
            return None  # the name again, under its own heading
        return _Draft(line, "named", named.groupdict(""), [line.text[named.end() :]])
    if _PROOF.match(line.text) and (line.starts or line.text[0] in "*_:\\P"):
        return _Draft(line, "proof")
    if line.level:
        return _Draft(line, "prose")
    if draft.style == "prose" and not draft.lines:
        return _Draft(line, "prose", lines=[line.text])
    if not line.starts or draft.style in ("heading", "proof") or _continues(line, draft):
        return None
    return _Draft(line, "prose", lines=[line.text])


def _names_a_statement(named: re.Match[str], heading: str) -> bool:
    """`Theorem 2: bases` does, and `Definition of a module` or `Example applications` does not."""
    rest = _LABEL.sub("", heading[named.end() :]).strip()
    return bool(named["number"] or named["stop"] or named["title"]) or not rest


def _leads_a_statement(named: re.Match[str], line: _Line) -> bool:
    """`**Theorem 2**` and `Theorem 2.` do, and `Theorem 2 shows` does not."""
    return bool(named["bold"].startswith(("**", "__")) or (named["stop"] and line.starts))


def _continues(line: _Line, draft: _Draft) -> bool:
    if line.quote or draft.first.quote:
        return line.quote == draft.first.quote
    unfinished = not draft.lines[-1].rstrip("*_$\\] ").endswith((".", "!", "?"))
    return line.starts == "item" or unfinished or bool(_GOES_ON.match(line.text))


def _finished(draft: _Draft, path: Path) -> list[Part]:
    at, text = Location(str(path), draft.first.number), "\n".join(draft.lines)
    if draft.style == "proof" or (draft.style == "prose" and not text):
        return []
    if draft.style == "prose":
        lead = re.match(r"[*_]{0,3}([\w -]{1,30}?)[ \d]{0,4}[*_.:]", text)
        return [Prose(at, text, bool(lead and CONVENTION_KINDS.fullmatch(lead[1])))]
    labels = (_LABEL.search(line) for line in (draft.first.text, *draft.lines[:2]))
    label = next((found[1] for found in labels if found), "")
    body = "\n".join(_LABEL.sub("", line) for line in text.removesuffix(draft.closing).split("\n"))
    kind, title, number = draft.name["kind"].lower(), draft.name["title"], draft.name.get("number")
    return [Statement(at, kind, body.strip(), label, title, f"{kind} {number}" if number else "")]
