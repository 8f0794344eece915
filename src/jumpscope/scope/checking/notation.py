r"""One spelling for LaTeX, Markdown and Unicode mathematics, with a way back to the original.

`$\mu(\Omega) = 1$` and `𝜇(Ω)=1` both become `μ(Ω)=1`. Fonts are dropped, except blackboard
bold, which carries meaning. A paragraph break or a list item becomes one line feed.
"""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import lru_cache

_FONTS = (
    r"math(?:bf|sf|rm|it|cal|scr|frak|tt|op|ord)|text(?:bf|sf|rm|it|sc|tt|up|normal)?|emph|mbox"
    r"|operatorname|boldsymbol|bm|pmb|underline|bf|rm|sf|it|em|cal|cat|ensuremath|boxed|xspace"
    r"|left|right|[bB]igg?[lr]?|displaystyle|limits|noindent"
)
_GAP = rf"""(?:
    (?<![^\n])(?:[-*•>]|\#{{1,6}}|\d{{1,2}}[.)])[ ]
  | [\s$~`{{}}\u200b\ufeff] | (?<![_^])\* | (?<![^\s*(_])_ | _(?=_?(?:[\s.,;:)]|$))
  | \\(?:[()\[\],;:!\s\\-]|(?:q?quad|item|par|{_FONTS})(?![a-zA-Z])
      |(?:begin|end|label|tag|eqref|[cC]?ref|cite[pt]?|index)\*?\{{[^{{}}]{{0,200}}\}})
)"""
_TOKEN = re.compile(
    rf"""(?![a-zA-Z]|[ ][a-zA-Z])(?:
        (?P<equals>{_GAP}*+(?::=|&?=|≔|\\coloneqq?){_GAP}*+)
      | (?P<space>{_GAP}++)
      | \\(?:mathbb|Bbb|mathds)[ ]?\{{?[ ]?(?P<blackboard>[A-Za-z])
      | \\[a-zA-Z]+ | \\. | -{{2,3}} | ->| [^\x00-\x7f]
    )""",
    re.VERBOSE,
)
_LINE_BREAK = re.compile(r"\n[ \t\r]*[-\n*•#\d]|\\(?:item|par)\b")
_BLANK = re.compile(r"[\s~]|\\(?:[,;:\\]|q?quad)")
_OPENING = re.compile(r"(?:\$|\\\(|\\[a-zA-Z]+\{|\*\*)+$")
_CLOSING = re.compile(r"(?:[}$]|\\\)|\*\*){0,8}")
_COMMANDS = {
    "to rightarrow longrightarrow": "→",
    "Rightarrow Longrightarrow implies": "⇒",
    "Leftrightarrow Longleftrightarrow iff": "⇔",
    "le leq leqslant": "≤",
    "ge geq geqslant": "≥",
    "ne neq": "≠",
    "subset subseteq": "⊆",
    "cong simeq": "≅",
    "vert lvert rvert mid": "|",
    "| Vert lVert rVert": "‖",
    "R RR Reals": "ℝ",
    "C CC": "ℂ",
    "Q QQ": "ℚ",
    "Z ZZ": "ℤ",
    "F FF": "𝔽",
    "K KK": "𝕂",
    "Bbbk kk": "𝕜",
    "in": "∈",
    "int": "∫",
    "infty": "∞",
    "forall": "∀",
    "times": "×",
    "otimes": "⊗",
    "circ": "∘",
    "cdot": "·",
    "mapsto": "↦",
    "langle": "⟨",
    "rangle": "⟩",
    "colon": " :",
    "lt": "<",
    "lambda": "λ",
}
_SPELLINGS = {f"\\{name}": sign for names, sign in _COMMANDS.items() for name in names.split()} | {
    **dict.fromkeys(["--", "–", "‐", "‑", "−"], "-"),
    **{"---": "—", "->": "→", "⟶": "→", "⟹": "⇒", "⟺": "⇔", "’": "'", "∥": "‖", "⊂": "⊆"},
}


@dataclass(frozen=True)
class Plain:
    text: str
    original: str
    # Each replacement, as (start in `text`, end in `text`, start and end in `original`).
    changes: list[tuple[int, int, int, int]]

    def quote(self, start: int, end: int) -> str:
        """The words of the original behind `text[start:end]`, with the markup that hugs them."""
        first, last = self._source(start)[0], self._source(end - 1)[1]
        if opening := _OPENING.search(self.original, max(0, first - 40), first):
            first = opening.start()
        if closing := _CLOSING.match(self.original, last):
            last = closing.end()
        return self.original[first:last].strip()

    def find(self, start: int, end: int) -> tuple[int, int]:
        """The stretch of `text` that `original[start:end]` became."""
        positions = range(len(self.text))
        first = bisect_right(positions, start, key=lambda at: self._source(at)[1])
        return first, bisect_left(positions, end, key=lambda at: self._source(at)[0])

    def _source(self, position: int) -> tuple[int, int]:
        index = bisect_right(self.changes, position, key=lambda change: change[0])
        _, end, source_start, source_end = self.changes[index - 1]
        if position < end:
            return source_start, source_end
        return source_end + position - end, source_end + position - end + 1


@lru_cache(maxsize=2)  # a rewrite is read for its vocabulary, then for its pin
def plain(original: str) -> Plain:
    r"""
    >>> plain(r"Let $\mu(\Omega) = 1$, in $\mathbf{Set}$ or 𝐒𝐞𝐭, over $\mathbb R$.").text
    'Let μ(Ω)=1, in Set or Set, over ℝ.'
    """
    pieces, changes = [], [(0, 0, 0, 0)]
    done = length = 0
    for token in _TOKEN.finditer(original):
        start, end = token.span()
        spelling = _spelling(token[0], token.lastgroup)
        pieces += [original[done:start], spelling]
        length += start - done
        changes.append((length, length + len(spelling), start, end))
        length += len(spelling)
        done = end
    return Plain("".join(pieces) + original[done:], original, changes)


@lru_cache(maxsize=4096)
def _spelling(token: str, kind: str | None) -> str:
    if kind == "equals":
        return "="
    if kind == "space":
        return "\n" if _LINE_BREAK.search(token) else " " if _BLANK.search(token) else ""
    if kind == "blackboard":
        return _letter(token[-1], "MATHEMATICAL DOUBLE-STRUCK {} {}", "DOUBLE-STRUCK {} {}")
    if token in _SPELLINGS:
        return _SPELLINGS[token]
    if token.startswith("\\"):
        return _letter(token[1:].removeprefix("var"), "GREEK {} LETTER {}")
    if "DOUBLE-STRUCK" in unicodedata.name(token, ""):
        return token
    position = unicodedata.decomposition(token).partition(" ")[0]
    return {"<sub>": "_", "<super>": "^"}.get(position, "") + unicodedata.normalize("NFKC", token)


def _letter(name: str, *unicode_names: str) -> str:
    for unicode_name in unicode_names:
        try:
            case = "CAPITAL" if name[:1].isupper() else "SMALL"
            return unicodedata.lookup(unicode_name.format(case, name.upper()))
        except (KeyError, UnicodeError):
            continue
    return name
