"""An untrusted passage as HTML, with its mathematics set and its span highlighted."""

import re
from collections.abc import Iterator
from functools import lru_cache
from html import escape

from jumpscope.report.document import Passage
from jumpscope.report.page.mathml import to_mathml
from jumpscope.report.plain import printable

MAX_TYPESET = 20_000  # characters of a passage; the rest is shown as it was written

# Each form stops at the next opening of its kind, so unclosed delimiters cost linear time.
_LATEX = re.compile(
    r"""
      \\[\\$]
    | \$\$ (?P<dollars> (?:\\.|[^$\\])++ ) \$\$
    | \$ (?P<dollar> (?:\\.|[^$\\])++ ) \$ (?!\d)
    | \\\[ (?P<brackets> (?:\\[^][]|[^\\])++ ) \\\]
    | \\\( (?P<parentheses> (?:\\[^()]|[^\\])++ ) \\\)
    | (?P<environment> \\begin\{(?P<name>align\*?)\} (?:(?!\\begin\{align).)*? \\end\{(?P=name)\} )
    | \\textbf\{ (?P<b> [^{}$\\]++ ) \}
    | \*\* (?P<strong> [^\s*$\\] [^*$\\\n]*+ ) \*\*
    | \\(?:emph|textit)\{ (?P<i> [^{}$\\]++ ) \}
    """,
    re.VERBOSE | re.DOTALL,
)


@lru_cache(maxsize=64)  # an item's entries repeat its prompts and sources
def passage_html(passage: Passage) -> str:
    """A highlight that reaches into a formula covers all of that formula.

    >>> passage_html(Passage("", "if a < b", highlight="a <"))
    'if <mark>a &lt;</mark> b'
    """
    text, span = printable(passage.text), printable(passage.highlight)
    first = text.find(span) if span else -1
    last = first + len(span) if first >= 0 else -1
    formulas = list(_formulas(text)) if passage.math else []
    for start, end, _ in formulas:
        first = start if start < first < end else first
        last = end if start < last < end else last
    marks = [(first, first, "<mark>"), (last, last, "</mark>")] if first >= 0 else []
    pieces: list[str] = []
    done = 0
    for start, end, markup in sorted(formulas + marks):
        pieces += escape(text[done:start], False), markup
        done = end
    return "".join(pieces) + escape(text[done:], False)


def _formulas(text: str) -> Iterator[tuple[int, int, str]]:
    """Where each formula is, and its markup. The source stays beside it, to show and to search."""
    for found in _LATEX.finditer(text, 0, MAX_TYPESET):
        kind = found.lastgroup
        if kind is None:
            continue
        markup: str | None
        if kind in ("b", "i", "strong"):
            markup = f"<{kind}>{escape(found[kind], False)}</{kind}>"
        else:
            markup = to_mathml(found[kind], kind not in ("dollar", "parentheses"))
        if markup:
            source = escape(found[0], False)
            yield *found.span(), f'<span class="set">{markup}</span><code>{source}</code>'
