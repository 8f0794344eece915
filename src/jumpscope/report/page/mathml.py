"""Untrusted LaTeX as MathML. The markup is rebuilt from an allowlist; nothing passes through."""

import re
from functools import lru_cache
from html import escape, unescape
from xml.etree.ElementTree import Element

from jumpscope.report.plain import printable

MAX_FORMULA = 2000

_TOKENS = {"mi", "mn", "mo", "mtext"}
_TAGS = _TOKENS | {
    *("mrow", "mstyle", "mspace", "mpadded", "mfrac", "msqrt", "mroot", "msub", "msup"),
    *("msubsup", "munder", "mover", "munderover", "mtable", "mtr", "mtd"),
}
_ATTRIBUTES = {
    *("accent", "accentunder", "columnalign", "displaystyle", "fence", "form", "largeop"),
    *("mathvariant", "movablelimits", "separator", "stretchy"),
}
_LENGTHS = {"linethickness", "lspace", "maxsize", "minsize", "rspace", "width"}
_WORD = re.compile(r"[a-z-]+")
_SHORT_LENGTH = re.compile(r"0|[0-3](\.\d+)?em")
_REFERENCE = re.compile(r"&#x[0-9A-Fa-f]{1,6};")
# Macros and nested side sets grow exponentially. The rest would hide some of what was written.
_REFUSED = re.compile(
    r"\\(def|(re)?new(command|environment)|Declare|sideset|href|style|class)|(?<!\\)%"
)
# Browsers ignore these fonts, but the converter has a character for each braced letter.
_UNBRACED_FONT = re.compile(r"(\\math(?:bb|cal|frak|scr))\s+([A-Za-z])")


@lru_cache(maxsize=20_000)
def to_mathml(latex: str, display: bool = False) -> str | None:
    """The formula as a `math` element, or None if it is better shown as it was written.

    >>> to_mathml("x<1")
    '<math><mrow><mi>x</mi><mo>&lt;</mo><mn>1</mn></mrow></math>'
    """
    from latex2mathml.converter import convert_to_element

    if len(latex) > MAX_FORMULA or _REFUSED.search(latex):
        return None
    try:
        tree = convert_to_element(
            _UNBRACED_FONT.sub(r"\1{\2}", latex), display="block" if display else "inline"
        )
        inner = "".join(map(_rebuild, tree))
    except Exception:  # the converter's errors share no base, and it also fails with built-in ones
        return None
    return f'<math display="block">{inner}</math>' if display else f"<math>{inner}</math>"


def _rebuild(element: Element) -> str:
    tag = element.tag
    if tag not in _TAGS:
        raise ValueError(tag)
    attributes = "".join(
        f' {name}="{value}"'
        for name, value in element.items()
        if (name in _ATTRIBUTES and _WORD.fullmatch(value))
        or (name in _LENGTHS and _SHORT_LENGTH.fullmatch(value))
    )
    text = element.text or ""
    if "&#" in text:
        text = printable(_REFERENCE.sub(lambda found: unescape(found[0]), text))
    return f"<{tag}{attributes}>{escape(text, False)}{''.join(map(_rebuild, element))}</{tag}>"
