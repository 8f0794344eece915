"""From Markdown, LaTeX and Unicode to plain lines, in which every arrow is →.

Each pattern is possessive or bounded, so that the time stays linear in the text.
"""

import html
import re
import unicodedata

_SUPERSCRIPT = re.compile("[²³¹⁰⁴-⁹⁻]+")
_SYMBOLS = str.maketrans(
    dict.fromkeys("⟶↦⟼⇒⟹➔➜➝➞➡⇨⭢", "→")
    | dict.fromkeys("⟷⇄⇆", "↔")
    | dict.fromkeys("“”\u200b\u200d\ufe0f\ufeff")
    | dict.fromkeys("‘’′", "'")
    | dict.fromkeys("‐‑−", "-")
    | {"∅": "{}", "Ø": "{}", "∗": "*", "≔": "=", "⟨": "(", "⟩": ")", "│": "|"}
    | {"、": ",", "。": ". "}
)
_ARROW = re.compile(r"\|?[-–—=]{1,3}>| - > | (?:maps|goes|is sent|is mapped) to ")
_HTML = re.compile(
    r"<(/?)(br|sub|b|i|em|strong|code|pre|ul|li|(?:final_?)?answer) ?/?>", re.IGNORECASE
)
_PLACEHOLDER = re.compile(r"<(\w++(?:, ?\w++)*+)>")  # as the prompt's format shows them
_NEGATIVE = re.compile(r"(?<![\w)-])-(?=\d)")
_SPECIAL_TOKEN = re.compile(r"<\|\w{1,30}+\|>|</s>")  # which some servers leave in
_CONTROL = re.compile(r"\x1b\[[0-9;]{0,20}m|\x00")  # as in replies copied from a terminal
_ENTITY = re.compile(r"&#?\w{2,8};")
_EMPHASIS = re.compile(r"(?<![\w*'])([*'])(?=\w)([^\n*']{1,200}+)(?<! )\1(?![\w*])")
# Only where a line starts, since elements may be called _p and q_.
_UNDERSCORED = re.compile(
    r"^(__?)(?=[^\W_])([^\n]{1,200}?)\1(?= *+(?:[:=]|$)|(?<=:__)|(?<=:_))", re.M
)
_STRUCK_OUT = re.compile(r"~~[^~]{1,2000}+~~")
_LEADER = re.compile(r"^[ \t]*+(?:(?:[-+*•◦▪–>]|#{1,6}|\d{1,3}[.)])[ \t]++(?![→↔]))++", re.M)
_WRAPPED_LIST = re.compile(r"\{[^{}→\n]*+\n[^{}→]*+\}|\[[^][→\n]*+\n[^][→]*+\]")

_LATEX = re.compile(
    r"\\(?:begin|end)\{(?P<environment>\w++\*?)\}(?:\{[lcr| @{}]{0,40}\})?"
    r"|\\(?:hspace|vspace|color|textcolor|tag|label)\{[^{}]{0,40}+\}"
    r"|\\(?P<command>[A-Za-z]++)(?P<argument>\{)?"
    r"|(?P<newline>\\\\(?:\[\w{1,6}\])?|\\$)"
    r"|\\(?P<escaped>.)"
    r"|(?P<script>[_^])\{"
    r"|(?P<alignment>&(?= *+[=:])|(?<=[=:]) *+&)"
    r"|[{}&~]",
    re.MULTILINE,
)
_ESCAPED_NEWLINE = re.compile(r"(?<!\\)\\n(?!(?:eq?|eg|ot|otin|u|ewline)\b)")
_FONTS = """text textbf textit texttt textrm textsf textnormal emph mbox operatorname underline
    mathrm mathbf mathit mathsf mathtt mathcal mathbb mathfrak mathscr boldsymbol bm rm bf
    boxed fbox displaystyle left right big Big bigl bigr Bigl Bigr hline toprule midrule bottomrule
"""
_COMMANDS = {
    **dict.fromkeys(_FONTS.split(), ""),
    **dict.fromkeys(("to", "mapsto", "longmapsto", "rightarrow", "longrightarrow"), "→"),
    **dict.fromkeys(("Rightarrow", "Longrightarrow"), "→"),
    **dict.fromkeys(("leftrightarrow", "longleftrightarrow"), "↔"),
    **dict.fromkeys(("emptyset", "varnothing"), "{}"),
    **dict.fromkeys(("quad", "qquad", "enspace"), " "),
    **dict.fromkeys(("dots", "ldots", "cdots"), "..."),
    **{"lbrace": "{", "rbrace": "}", "langle": "(", "rangle": ")", "colon": ":", "ast": "*"},
    **{"coloneqq": "=", "circ": "∘", "cup": "∪", "ne": "≠", "neq": "≠", "prime": "'"},
    **{"newline": "\n", "item": "\n", "checkmark": "✓"},
}


def plain(text: str) -> str:
    r"""The text without its markup.

    >>> plain(r"- **t**: $q_{1} \mapsto \text{p}$")
    't: q_1 → p'
    """
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if "\x1b" in text or "\0" in text:
        text = _CONTROL.sub("", text)
    if "&" in text:
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    if not text.isascii():
        text = _SUPERSCRIPT.sub(r"^\g<0>", text)  # or t² would become t2
        text = unicodedata.normalize("NFKC", text).translate(_SYMBOLS)
    if "\\n" in text and "\n" not in text.strip():  # the answer is a JSON string
        text = _ESCAPED_NEWLINE.sub("\n", text)
    if re.search(r"\{ ?<\w++[,>]", text):
        text = _PLACEHOLDER.sub(r"\1", text)
    if "<" in text:
        text = _HTML.sub(_tag, _SPECIAL_TOKEN.sub("\n", text)).replace("<->", "↔")
    if "~~" in text:
        text = _STRUCK_OUT.sub("", text)
    if "\\" in text or "_{" in text:
        text = _without_latex(re.sub(r"\\?-\\>", "->", text))
    for mark in ("**", "`", "$", '"'):
        text = text.replace(mark, "")
    text = text.replace("\t", " ").replace(" -> ", " → ")
    if ">" in text or " to " in text:
        text = _ARROW.sub(" → ", text)
    text = _LEADER.sub("", text)
    if "-" in text and re.search(r"[{,] ?-\d", text):
        text = _NEGATIVE.sub("−", text)  # a letter, where a hyphen would end the name
    if "*" in text or "'" in text:
        text = _EMPHASIS.sub(r"\2", text)
    if "\n_" in text or text.startswith("_"):
        text = _UNDERSCORED.sub(r"\2", text)
    return _WRAPPED_LIST.sub(lambda found: found[0].replace("\n", " "), text)


def _tag(tag: re.Match[str]) -> str:
    closes, name = tag[1], tag[2].lower()
    if name.endswith("answer"):
        return "\n" if closes else "\nFinal answer:\n"
    return {"br": " ", "li": "\n", "sub": "" if closes else "_"}.get(name, "")


def _without_latex(text: str) -> str:
    """Braces that only group are dropped. Bare braces stay, since they may enclose a set."""
    closers: list[str] = []
    in_grid = False

    def replacement(token: re.Match[str]) -> str:
        nonlocal in_grid
        if environment := token["environment"]:
            in_grid = environment in ("array", "tabular") and token[0].startswith(r"\begin")
            return "\n"
        if command := token["command"]:
            if token["argument"]:
                closers.append("")
            return _COMMANDS.get(command, command)
        if token["newline"]:
            return "\n"
        if escaped := token["escaped"]:
            return escaped if escaped in "{}_*#|" else "" if escaped in "()[]!" else " "
        if script := token["script"]:
            closers.append("")
            return script
        if token[0] == "{":
            closers.append("}")
            return "{"
        if token[0] == "}":
            return closers.pop() if closers else "}"
        return "|" if token[0] == "&" and in_grid and not token["alignment"] else " "

    text = re.sub(r"(?<=_\{)(\w{1,9}), ?(?=\w{1,9}\})", r"\1_", text)  # q_{1,2}
    return _LATEX.sub(replacement, text)
