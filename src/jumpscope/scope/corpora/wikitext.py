"""ProofWiki's markup to plain text. Mathematics between dollar signs is left as it is."""

import re
from collections.abc import Iterable

_PHRASES = {
    "iff": "if and only if",
    "wlog": "without loss of generality",
    "wrt": "with respect to",
    "lhs": "left hand side",
    "rhs": "right hand side",
    "tfae": "the following are equivalent:",
}
# Mathematics comes first in each pattern, so that f'' and a<b are not taken for markup.
_MATH = r"(?P<math>\$[^$]*\$)"
_LINK = re.compile(_MATH + r"|\[\[(?P<target>[^\[\]|]*)(?:\|(?P<label>.{0,300}?))?\]\]")
_STYLE = re.compile(_MATH + r"|'{2,}|</?[a-zA-Z][^<>$]*>|__[A-Z]+__|^[:;*#]+", re.MULTILINE)
_ASIDE = re.compile(r"<!--[^<]*?-->|<ref\b[^<>]*>[^<]*</ref>")


def clean(lines: Iterable[str]) -> str:
    """A page's statement: its text up to the first subheading, on one line.

    >>> clean(["Let $x$ be [[Definition:Real Number|real]].", ":$x^2 = 0$ {{iff}} $x = 0$."])
    'Let $x$ be real. $x^2 = 0$ if and only if $x = 0$.'
    """
    text = _expand_templates(_ASIDE.sub("", "\n".join(lines)))
    text = _STYLE.sub(lambda match: match["math"] or "", _LINK.sub(_link_text, text))
    sections = re.split(r"(?m)^==.*$", text.replace("&nbsp;", " "))
    return next(filter(None, (" ".join(section.split()) for section in sections)), "")


def _link_text(match: re.Match[str]) -> str:
    if match["math"]:
        return match["math"]
    if match["target"].startswith(("Category:", "File:", "Image:")):
        return ""
    return match["label"] or match["target"].removeprefix("Definition:")


def _expand_templates(text: str) -> str:
    # Braces are counted because a template's arguments hold LaTeX with braces of its own.
    parts = []
    done = depth = 0
    in_math = False
    for token in re.finditer(r"\\.|[${}]", text):
        if depth:
            depth += {"{": 1, "}": -1}.get(token[0], 0)
            if not depth:
                parts.append(_template_text(text[done + 2 : token.end() - 2]))
                done = token.end()
        elif token[0] == "$":
            in_math = not in_math
        elif not in_math and text.startswith("{{", token.start()):
            parts.append(text[done : token.start()])
            done, depth = token.start(), 1
    return "".join(parts) + text[done:]


def _template_text(body: str) -> str:
    name = body.partition("|")[0].strip().lower()
    if name not in ("eqn", "axiom"):
        return _PHRASES.get(name, "")
    _, *pieces = map(str.strip, re.split(r"\|\s*(ll?|rr?|lo|ro|[mnoqt]|cc?)\s*=", body))
    given = dict(zip(pieces[::2], pieces[1::2], strict=True))
    if name == "eqn":
        given.setdefault("o", "=")
    if given.get("q"):
        given["q"] += ":"
    order = ("q", "ll", "lo", "l", "o", "m", "r", "ro", "rr")
    formula = " ".join(given[key] for key in order if given.get(key))
    return " ".join(filter(None, (formula and f"${formula}$", given.get("t"), given.get("c"))))
