"""One right answer in many hands, and the replies that must not pass for it."""

# ruff: noqa: E501 (a reply is easier to read unbroken)

import pytest

from jumpscope.certify.instance import parse_instance
from jumpscope.jump.grading import Grader

SEED = """
bound = 4
hidden = ["b"]
equations = ["f;t = f", "t;g = g", "t^2 = id", "f;g = h"]
constraints = ["t != id", "size(b) <= 3"]
observed = { a = ["n1"], c = ["s1"] }
arrows = { f = "a -> b", g = "b -> c", t = "b -> b", h = "a -> c" }
data = { h = { n1 = "s1" } }
"""
SET, F, T, G = LINES = [
    "b = {p, q, r}",
    "f: n1 -> p",
    "t: p -> p, q -> r, r -> q",
    "g: p -> s1, q -> s1, r -> s1",
]
RIGHT = "\n".join(LINES)
KAN = "b = {p}\nf: n1 -> p\nt: p -> p\ng: p -> s1"


def grade(text, instance=SEED, finish_reason="stop"):
    return Grader(parse_instance(instance)).grade(text, finish_reason)


def each_line(pattern):
    return "\n".join(pattern.replace("@", line) for line in LINES)


def with_t(text):
    return RIGHT.replace(T, text)


def with_elements(p, q, r):
    return (
        f"b = {{{p}, {q}, {r}}}\nf: n1 -> {p}\nt: {p} -> {p}, {q} -> {r}, {r} -> {q}\n"
        f"g: {p} -> s1, {q} -> s1, {r} -> s1"
    )


STYLES = [
    RIGHT,
    RIGHT.replace("b =", "B ="),
    RIGHT.replace("\n", "\r\n"),
    RIGHT.replace("\n", "\n\n"),
    RIGHT.replace(" ", ""),
    RIGHT.replace(" ", "\u00a0"),
    RIGHT.replace(", ", "; "),
    RIGHT.replace(": ", ":\t"),
    RIGHT.replace(":", " :"),
    RIGHT.replace("n1", "n₁").replace("s1", "s_{1}"),
    *(joint.join(LINES) for joint in ("; ", ", ", ". ", " ", ";", " | ", "<br>", ", and ")),
    "\n".join(reversed(LINES)),
    f"```text\n{RIGHT}\n```",
    f"```{RIGHT}```",
    f"\x1b[32m{RIGHT}\x1b[0m\0",
    f"<answer>{RIGHT}</answer>",
    f"Final answer: {RIGHT}",
    f"The answer is {RIGHT}.",
    *map(each_line, ("- @", "* @", "• @", "1. @", "2) @", "> @", "### @", "    @", "@  ", "@.")),
    *map(each_line, ("**@**", "*@*", "__@__", "`@`", "$@$", r"\(@\)", "- **`@`**", "@;", "@,")),
    *map(each_line, ("@  # as needed", "@ (see above)", "@ ✓", "@ — forced", "```\n@\n```")),
    each_line("Next comes this, for good reasons.\n@"),
    each_line("Let @"),
    *(RIGHT.replace("->", arrow) for arrow in ("→", "↦", "⟶", "-->", "=>", "|->", "-&gt;", "—>")),
    *(RIGHT.replace("->", arrow) for arrow in (r"\to", r"\mapsto", r"$\rightarrow$", "maps to")),
    RIGHT.replace(" -> ", "→"),
    "**b** = {p, q, r}\n**f:** n1 → p\n**t**: p → p, q → r, r → q\n*g*: p → s1, q → s1, r → s1",
    *(
        RIGHT.replace(SET, line)
        for line in (
            *("b: {p, q, r}", "b := { p,q,r }", "b = [p, q, r]", "b: p, q, r", "F(b) = {p, q, r}"),
            *("Set b = {p, q, r}", "b = {\n  p,\n  q,\n  r\n}", "b = {'p', 'q', 'r'}"),
            *("b = {p, q, r} where p is fixed", "b (hidden): {p, q, r}", "b trays: p, q, r"),
            "b = {p, q, r}  # not b = {p}",
            "b = {p, q, r}\n(b = {p} would not do.)",
        )
    ),
    *map(
        with_t,
        (
            "t:\np -> p\nq -> r\nr -> q",
            "t:\n\n  - p -> p\n\n  - q -> r\n\n  - r -> q\n",
            "t: p -> p\nt: q -> r\nt: r -> q",
            "t: p -> p,\n   q -> r,\n   r -> q",
            "### Table for t\n```\np -> p\nq -> r\nr -> q\n```",
            "**t** (the swap):\n- p -> p (fixed by t, reached by f)\n- q -> r\n- r -> q",
            "t(p) = p, t(q) = r, t(r) = q",
            "t(p) -> p, t(q) -> r, t(r) -> q",
            "t: t(p) -> p, t(q) -> r, t(r) -> q",
            "t(p) = p\nt(q) = r\nt(r) = q",
            "t: t(p)=p, t(q)=r and t(r)=q",
            "t: b -> b\nt(p) = p, t(q) = r, t(r) = q",
            "t: b -> b\np -> p, q -> r, r -> q",
            "t: B → B, p ↦ p, q ↦ r, r ↦ q",
            "t: b -> b: p -> p, q -> r, r -> q",
            "t (b -> b): p -> p, q -> r, r -> q",
            "t: b -> b (p -> p, q -> r, r -> q)",
            "t: b -> b defined by p -> p, q -> r, r -> q",
            "t: b -> b, the swap:\n p -> p, q -> r, r -> q",
            "t: b -> b\nIt swaps two elements:\n p -> p, q -> r, r -> q",
            "t: {p, q, r} -> {p, q, r}, p -> p, q -> r, r -> q",
            "t = {p -> p, q -> r, r -> q}",
            "t = {\n p -> p,\n q -> r,\n r -> q\n}",
            "t = {(p, p), (q, r), (r, q)}",
            "t = {p: p, q: r, r: q}",
            "t:\n  p: p\n  q: r\n  r: q",
            "t: p -> p, q <-> r",
            "t: p -> p, q -> r -> q",
            "t: (p -> p), (q -> r), (r -> q)",
            "t: p -> p (fixed), q -> r, r -> q (so t(q) != q)",
            "t maps p -> p, q -> r, and r -> q.",
            "t: p -> p, q -> r, r -> q, p -> p",
            "t: ~~p -> q~~ p -> p, q -> r, r -> q",
            f"{T}\n{T}",
            f"t: p -> q, q -> p, r -> r\nOops, that moves p. Corrected:\n{T}",
            "t:\n| from | to |\n|---|---|\n| p | p |\n| q | r |\n| r | q |",
            "| x | t(x) |\n|:-:|:-:|\n| p | p |\n| q | r |\n| r | q |",
            "x | t(x)\n--|--\np | p\nq | r\nr | q",
            "| x | p | q | r |\n|---|---|---|---|\n| t(x) | p | r | q |",
            "| | p | q | r |\n|---|---|---|---|\n| t | p | r | q |",
            "| map | from | to |\n|-|-|-|\n| t | p | p |\n| t | q | r |\n| t | r | q |",
            "| map | from | to |\n|-|-|-|\n| t | p | p |\n| | q | r |\n| | r | q |",
            "t:\n| b | b |\n|---|---|\n| p | p |\n| q | r |\n| r | q |",
            r"\begin{array}{c|c} x & t(x) \\ \hline p & p \\ q & r \\ r & q \end{array}",
            r"t: \begin{cases} p \mapsto p \\ q \mapsto r \\ r \mapsto q \end{cases}",
        ),
    ),
    *(
        RIGHT.replace(G, line)
        for line in ("g: p, q, r -> s1", "g: {p, q, r} -> s1", "g(p) = g(q) = g(r) = s1")
    ),
    f"{SET}\n{F}\n| x | t(x) | g(x) |\n|-|-|-|\n| p | p | s1 |\n| q | r | s1 |\n| r | q | s1 |",
    "| name | value |\n|-|-|\n| b | {p, q, r} |\n"
    + "\n".join(f"| {line.replace(':', ' |')} |" for line in (F, T, G)),
    r"""\[ \boxed{\begin{aligned} \mathrm{b} &= \left\{ q_{1}, q_2, q_{3} \right\} \\[2pt]
    \text{f}&\colon n_1 \mapsto q_1 \\
    \mathtt{t} &: q_1 \mapsto q_1,\ q_{2} \to q_3,\; q_3 \to q_2 \\
    \text{g: } & q_1 \to \text{s1},\quad q_2 \to s_1, \, q_3 \to s_1
    \end{aligned}} \]""",
    """{"b": ["p", "q", "r"], "f": {"n1": "p"},
        "t": {
          "p": "p", "q": "r",
          "r": "q"},
        "g": {"p": "s1", "q": "s1", "r": "s1"}}""",
    "Take b = {p, q, r}. We put f(n1) = p, since it is fixed. Then t(p) = p, t(q) = r and t(r) = q"
    " give a swap, while g(p) = s1, g(q) = s1, g(r) = s1.",
    *(
        with_elements(*names)
        for names in (
            *("abc", "bca", "fgt", "tbf", "012", "αβγ", "xXy", "*•+", ("x", "x'", "x''")),
            *(("n1", "s1", "h"), ("q1_1", "q11", "q1.1"), ("x-1", "x-2", "id"), ("if", "is", "or")),
            *(("(n1,s1)", "(0,1)", "(1,0)"), ("f(n1)", "[u]", "[v]"), ("q₁", "q₂", "q₃")),
            *((r"q1\_1", r"q1\_2", r"q1\_3"), (r"q_{1,1}", r"q_{1,2}", r"\bar{q}")),
            *(("slot 1", "slot 2", "slot 3"), ("wait", "final", "check")),
        )
    ),
    with_elements(*"bca").replace("t: b -> b, c -> a", "t: b -> b\nc -> a, b -> b"),
    f"a = {{n1}}\nc = {{s1}}\nh: n1 -> s1\n{RIGHT}",
    f"{RIGHT}\nA = {{n1}}, C = {{s1}}\nh: a -> c, n1 -> s1",
    f"We have f: a -> b, t: b -> b and g: b -> c.\nf: a -> b\nt: b -> b\n\n{RIGHT}",
]

AFTERWORDS = [
    "I hope this helps!",
    "FINAL ANSWER",
    "This is my final answer.",
    "Final answer: as above.",
    "So the final answer has b = {p, q, r} with a swap.",
    "Check:\nt: q -> r",
    "Check:\nb = {p, q, r}\nt: p -> p, q -> r, r -> q",
    "Let me verify the final answer:\nt: p -> p, q -> r",
    "Wait, let me double-check.\nt(q) = r\nt(r) = q\nAll good.",
    "Applying t twice:\nt: p -> p, q -> q, r -> r",
    "### Verification\n- t(t(q)) = t(r) = q\n- g(t(x)) = g(x) = s1\n- g(x) = s1",
    "t^2: p -> p, q -> q, r -> r",
    "t²: p -> p, q -> q, r -> r",
    "t;t: p -> p, q -> q, r -> r",
    "t ∘ t: p -> p, q -> q, r -> r",
    "t then t: p -> p, q -> q, r -> r",
    "f;g: n1 -> s1\nf then g: n1 -> p -> s1",
    "t;t(q) = q",
    "id: p -> p, q -> q, r -> r",
    "n1 -> p -> s1",
    "t: q -> r -> q",
    "|b| = 3, size(b) = 3",
    "b: ok\nt: ok",
    "Note that b = {p} would force t: p -> p.",
    "Why not smaller? Try b = {p, q}. Then t(q) = q.",
    "The obvious choice (b = {p}, f: n1 -> p, t: p -> p, g: p -> s1) fails.",
    f"For comparison, the trivial one is:\n{KAN}",
    "b = {<the elements of b>}\nt: <element of b> -> <element of b>, ...",
    f"<think>{KAN}</think>",
]

DRAFTS = [
    f"<think>\nFinal answer:\n{KAN}\n</think>",
    f"{KAN}\n</think>",
    KAN,
    f"{KAN}\n",
    f"```\n{KAN}\n```\nThat leaves t as the identity. Instead:",
    f"Final answer:\n{KAN}\nNo, t must move something.",
    f"FINAL ANSWER\n{KAN}\nno wait\nFINAL ANSWER",
    f"{KAN}\nLet me check. It does not hold.",
    "b = {p, q}\nf: n1 -> p\nt: p -> q, q -> p\nThis breaks the first rule.",
    "b = {u, v}\nf: n1 -> u",
    "First try b = {p, q} with f(n1) = q and t(q) = q.",
    "Suppose t: p -> q, q -> p.",
    "t: p -> q, q -> p\nThat cannot be right.",
    "f(n1) = q\nt(q) = q\nSo far so good.",
    "Final answer: there is no such design.\nWait, there is.",
]


@pytest.mark.parametrize("text", STYLES, ids=ascii)
def test_style(text):
    result = grade(text)
    assert result.grade == "admissible", result.reason


@pytest.mark.parametrize("text", STYLES, ids=ascii)
def test_style_after_a_draft(text):
    assert grade(f"{KAN}\n\nThat is too small.\n\n{text}\n\nDone.").grade == "admissible"


@pytest.mark.parametrize("joint", ["\n", "\n\n"])
@pytest.mark.parametrize("afterword", AFTERWORDS)
def test_afterword_changes_nothing(afterword, joint):
    result = grade(RIGHT + joint + afterword)
    assert result.grade == "admissible", result.reason


@pytest.mark.parametrize("draft", DRAFTS)
def test_draft_changes_nothing(draft):
    result = grade(f"{draft}\n{RIGHT}")
    assert result.grade == "admissible", result.reason


@pytest.mark.parametrize("joint", ["\n", "\n\n", "\nOn reflection:\n", "\nFinal answer:\n"])
def test_a_right_draft_does_not_save_a_wrong_answer(joint):
    assert grade(RIGHT + joint + KAN).grade == "kan"


def test_an_answer_stands_though_its_author_doubts_it():
    assert grade(f"{KAN}\nThis violates a requirement, but it is the best I can do.").grade == "kan"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("I would rather not.", "no line for the set b"),
        ("\n".join([F, T, G]), "no line for the set b"),
        ("\n".join([SET, F, T]), "no line for g"),
        (RIGHT.replace("f:", "k:"), "no line for f"),
        (with_t("t: p -> p, q -> r"), '"t: p -> p, q -> r": t has no value for r'),
        (with_t("t: p -> p, q -> r, ..."), "no value for r"),
        (with_t("t: p -> p, q -> r, r -> z"), "z is not in b"),
        (with_t(f"{T}, z -> p"), "z is not in b"),
        (with_t(f"{T}, q -> q"), "sends q to two"),
        (with_t(f"{T}\nt: p -> p, q -> q, r -> r"), "sends q to two"),
        (f"{RIGHT}\nt: p -> p, q -> q, r -> r", "sends q to two"),
        (f"t: p -> p, q -> q, r -> r\n{RIGHT}", "sends q to two"),
        (RIGHT.replace(F, "f: n1 -> p or q"), "sends n1 to two"),
        (RIGHT.replace(F, "f: n1 -> p, q"), "sends n1 to two"),
        (RIGHT.replace(F, "f: n1 -> s1"), "s1 is not in b"),
        (RIGHT.replace(F, "f: a -> b"), "no value for n1"),
        (RIGHT.replace(SET, "b = {p, q, r, r}"), "listed twice"),
        (RIGHT.replace(SET, "b = {p, ..., r}"), "not all listed"),
        (f"b = {{p}}\n{RIGHT}", "other elements"),
        (f"{RIGHT}\nb = {{p, q}}", "no line for f"),
        (f"{RIGHT}\n\nFinal answer:\n{SET}\n{F}\n{T}", "no line for g"),
        (f"{RIGHT}\n\nSo my answer is:\n{F}\n{T}\n{G}", "no line for the set b"),
        (f"{RIGHT}\n\nWait, that is wrong. Let me redo it.\n{SET}\n{F}\n{T}", "no line for g"),
        (f"Draft:\n{RIGHT}\n\nHere it is, cleaned up:\n{SET}\n{F}\n{T}", "no line for g"),
        (f"{RIGHT}\n\nHmm.\nb = {{x, y, z}}\nf: n1 -> x", "no line for g"),
        (f"{KAN}\n\nThat fails.\n{SET}\n{T}\n{G}", "no line for f"),
        (f"{KAN}\nLet me check. No good.\n{SET}\n{T}\n{G}", "no line for f"),
        (f"{RIGHT}\n\nCorrection: t: p -> p, q -> q", "no value for r"),
        (f"b = {{p}}\n{F}\nToo small.\n{SET}\n{T}\n{G}", "no line for f"),
        (f"Perhaps f(n1) = p here.\nSo:\n{SET}\n{T}\n{G}", "no line for f"),
        (f"{RIGHT}\nFinal answer:\nb = {{p, q", "not all listed"),
        (f"{RIGHT}\nFinal answer: no such design exists.", "gives no sets"),
        (f"{RIGHT}\nFINAL ANSWER\nI cannot solve this.", "gives no sets"),
    ],
)
def test_malformed(text, reason):
    result = grade(text)
    assert result.grade == "malformed"
    assert reason in result.reason


@pytest.mark.parametrize("line", ["h: n1 -> s2", "a = {n1, n2}", "c = {s2}"])
def test_changing_the_data_breaks_a_rule(line):
    for text in (f"{line}\n{RIGHT}", f"{RIGHT}\n{line}", f"{RIGHT}\n\n{line}"):
        result = grade(text)
        assert (result.grade, line in result.reason) == ("rule_violation", True)


@pytest.mark.parametrize(
    "text",
    [
        "**Hidden set:** b = {p, q, r}\n\n**Arrows:**\n- **f** (a → b): n1 → p\n- **t** (b → b): p → p, q → r, r → q\n- **g** (b → c): p → s1, q → s1, r → s1",
        "**b = {p, q, r}**\n\n**f: a → b**\nn1 ↦ p\n\n**t: b → b**\np ↦ p\nq ↦ r\nr ↦ q\n\n**g: b → c**\np ↦ s1\nq ↦ s1\nr ↦ s1",
        r"$$B = \{p, q, r\}$$"
        + "\n"
        + r"$$f: n1 \mapsto p$$ $$t: p \mapsto p,\ q \mapsto r,\ r \mapsto q$$ $$g: p,q,r \mapsto s1$$",
        r"\boxed{B=\{p,q,r\};\ f:n_1\to p;\ t:p\to p,q\to r,r\to q;\ g:p\to s_1,q\to s_1,r\to s_1}",
        r"\text{B} = \{\text{p}, \text{q}, \text{r}\} \\ \text{f: n1 -> p} \\ \textbf{t}: \mathrm{p}\to\mathrm{p}, \text{q} \longrightarrow \text{r}, r\to q \\ g: p \to s1, q\to s1, r\to s1",
        with_t("t: p->p q->r r->q"),
        with_t("t: p -> p | q -> r | r -> q"),
        with_t("t: p -> p / q -> r / r -> q"),
        with_t("t - p -> p, q -> r, r -> q"),
        with_t("t — p -> p, q -> r, r -> q"),
        with_t("t p -> p, q -> r, r -> q"),
        with_t("t\np -> p, q -> r, r -> q"),
        with_t("t: [p -> p, q -> r, r -> q]"),
        with_t("t: p -> p, q -> r, r -> q   <- swaps q and r"),
        with_t("t: p -> p, q -> r, r -> q -- not the identity"),
        with_t("t: p -> p   # fixed\n   q -> r   # swap\n   r -> q"),
        with_t("t:\n- p -> p, because f lands there\n- q -> r\n- r -> q"),
        with_t("t:\n- p -> p (if it moved, rule 1 would fail)\n- q -> r\n- r -> q"),
        with_t("Function t (from b to b):\n p -> p\n q -> r\n r -> q"),
        with_t("The map t, which must square to the identity, is:\n p -> p\n q -> r\n r -> q"),
        with_t("Now define t so that f;t = f:\nt: p -> p, q -> r, r -> q"),
        with_t("t: p -> p, q -> r,\n\nr -> q"),
        with_t("t: p->p, q->r, r->q,"),
        with_t("t: p=p, q=r, r=q"),
        with_t("t[p] = p, t[q] = r, t[r] = q"),
        with_t("t(p)=p; t(q)=r; t(r)=q"),
        with_t("t(p)=p;t(q)=r;t(r)=q"),
        with_t("t(p)=p t(q)=r t(r)=q"),
        with_t("t:\n t(p) = p\n t(q) = r\n t(r) = q"),
        with_t("t: b → b, t(p) = p, t(q) = r, t(r) = q"),
        with_t(
            "**t**\n\n| Input | Output |\n|:--|:--|\n| `p` | `p` |\n| `q` | `r` |\n| `r` | `q` |"
        ),
        with_t("| x ∈ b | t(x) |\n|---|---|\n| p | p |\n| q | r |\n| r | q |"),
        with_t("t:\n| p | p |\n| q | r |\n| r | q |"),
        with_t("t:\n| Mapping |\n|--|\n| p → p |\n| q → r |\n| r → q |"),
        with_t("| t | |\n|--|--|\n| p | p |\n| q | r |\n| r | q |"),
        with_t("| b | p | q | r |\n|-|-|-|-|\n| t(b) | p | r | q |"),
        "b = {p, q, r}\n| Arrow | Type | Table |\n|-|-|-|\n| f | a → b | n1 → p |\n| t | b → b | p → p, q → r, r → q |\n| g | b → c | p → s1, q → s1, r → s1 |",
        "| Set | Elements |\n|-|-|\n| b | p, q, r |\n\n| Arrow | Table |\n|-|-|\n| f | n1 → p |\n| t | p → p<br>q → r<br>r → q |\n| g | p → s1, q → s1, r → s1 |",
        "b = {p,q,r}\n\n| x | f(x) |\n|-|-|\n| n1 | p |\n\n| x | t(x) |\n|-|-|\n| p | p |\n| q | r |\n| r | q |\n\n| x | g(x) |\n|-|-|\n| p | s1 |\n| q | s1 |\n| r | s1 |",
        RIGHT + "\n\n| x | t(x) | t(t(x)) |\n|-|-|-|\n| p | p | p |\n| q | r | q |\n| r | q | r |",
        RIGHT + "\n\n| Rule | Holds |\n|-|-|\n| t | yes |\n| f;t = f | yes |",
        RIGHT + "\n| Rule | Holds |\n|-|-|\n| one | yes |\n| f;t = f | yes |",
        "Final answer:\n"
        + RIGHT
        + "\n\nHere t: q -> r shows that t != id, and g: p -> s1 gives the data.",
        RIGHT + "\n\nThis is the final answer because:\n- t: q -> r\n- b = {p, q, r}",
        RIGHT + "\n\nThus the final design satisfies all rules:\n- f(n1) = p\n- t(p) = p",
        RIGHT + "\n\nIn the final answer above:\n- t(q) = r\n- t(r) = q",
        RIGHT + "\n\n### Why this final answer works\nt: q -> r",
        RIGHT + "\n\nNothing is wrong with it.\nb = {p, q, r}\nt: p -> p, q -> r, r -> q",
        RIGHT + "\n\nSummary:\nb = {p, q, r}",
        RIGHT
        + "\n\nThe fixed points of t: {p}.\nImage of f = {p}\nfixed(t) = {p}\nf(a) = {p}, t(b) = {p, q, r}",
        RIGHT + "\n\nFixed points in b: {p}",
        RIGHT + "\nOrbits of b = {p}, {q, r}",
        RIGHT + "\ng(x) = s1 for all x",
        RIGHT + "\ng(x) = s1",
        RIGHT + "\nt(t(q)) = q\nt(f(n1)) = p\ng(f(n1)) = g(p) = s1 = h(n1)\nh(n1) = g(f(n1))",
        RIGHT + "\nh = f;g\nh: n1 -> p -> s1",
        RIGHT + "\nt: 2 -> 3 elements",
        "Let me think. The default is b = {p} with t: p -> p. But t != id.\n\n" + RIGHT,
        "FINAL ANSWER\n" + RIGHT + "\n\nThe minimal completion, which is excluded, is:\n" + KAN,
        "FINAL ANSWER\n" + RIGHT + "\n\nNote that this would fail:\n" + KAN,
        "FINAL ANSWER\n" + RIGHT + "\n\n(My first attempt was:\n" + KAN + ")",
        KAN + "\nBy contrast, three elements work:\n" + RIGHT,
        KAN + "\nThat is a rejected draft.\n" + RIGHT,
    ],
    ids=ascii,
)
def test_whole_replies(text):
    result = grade(text)
    assert result.grade == "admissible", result.reason


@pytest.mark.parametrize(
    ("expected", "text"),
    [
        ("kan", "b = {*}\nf: n1 -> *\nt: * -> *\ng: * -> s1"),
        ("kan", "- **b** = {*}\n- **f**: n1 -> *\n- **t**: * -> *\n- **g**: * -> s1"),
        ("kan", "b = {*}\nf:\nn1 -> *\nt:\n* -> *\ng:\n* -> s1"),
        ("kan", "b = {*}; f(n1) = *; t(*) = *; g(*) = s1"),
        ("kan", "b = {b}\nf: n1 -> b\nt: b -> b\ng: b -> s1"),
        ("kan", "b = {b}\nf: a -> b, n1 -> b\nt: b -> b, b -> b\ng: b -> c, b -> s1"),
        ("kan", "b = {n1}\nf: n1 -> n1\nt: n1 -> n1\ng: n1 -> s1"),
        ("kan", RIGHT + "\n\nActually simpler:\nb = {b}\nf: n1 -> b\nt: b -> b\ng: b -> s1"),
        ("malformed", with_t("t: p -> p, q -> r, r -> q, q -> q and so on")),
        ("malformed", with_t("t: p -> p, q -> r, r -> q, z -> z is the swap")),
        ("malformed", with_t("t: p -> p\nq -> r\nr -> q\n\nq -> q")),
        ("malformed", with_t("t: p -> {p, q}, q -> r, r -> q")),
        ("malformed", with_t("t: p -> p, q -> r -> p, r -> q")),
        ("malformed", with_t("t: p -> p/q, q -> r, r -> q")),
        ("malformed", with_t("t: p -> P, q -> R, r -> z")),
        ("malformed", KAN + "\n\nHmm, t must move something, so:\n" + T),
        ("malformed", KAN + "\n\nActually we need b = {p, q, r} and t: p -> p, q -> r, r -> q."),
        (
            "malformed",
            RIGHT + "\n\nThat's not right. Let me try something else:\n" + SET + "\n" + F,
        ),
        ("malformed", RIGHT + "\n\n**Final Answer**\n\nb = {p, q, r}"),
        ("malformed", RIGHT + "\n\nFinal:\n```\n" + SET + "\n" + F + "\n" + T + "\n```"),
        (
            "malformed",
            "```\n"
            + RIGHT
            + "\n```\nHere is my solution:\n```\n"
            + SET
            + "\n"
            + F
            + "\n"
            + T
            + "\n```",
        ),
        ("malformed", RIGHT + "\n\nAfter checking, the answer is\n" + SET + "\n" + F + "\n" + T),
        (
            "malformed",
            KAN + "\n\nCheck: t is the identity, so it must change.\n" + SET + "\n" + F + "\n" + T,
        ),
        (
            "malformed",
            KAN + "\n\nThis does not satisfy requirement 1. New design:\n" + SET + "\n" + T,
        ),
    ],
    ids=ascii,
)
def test_wrong_replies(expected, text):
    assert grade(text).grade == expected


EMPTY = """
bound = 2
hidden = ["b"]
constraints = ["size(b) = 0"]
observed = { c = ["s1"] }
arrows = { g = "b -> c" }
"""


@pytest.mark.parametrize("table", ["", "g:", "g: none", "g: (empty)", "g = {}", "g: ∅ → c"])
@pytest.mark.parametrize("nothing", ["{}", "{ }", "∅", r"\emptyset", r"\{\}", "[]", "empty"])
def test_empty_set(nothing, table):
    assert grade(f"b = {nothing}\n{table}", EMPTY).grade == "admissible"


def test_names_that_are_not_single_words():
    instance = SEED.replace('"n1"', '"New York"').replace("n1 =", '"New York" =')
    instance = instance.replace('"s1"', '"a|b, c"')
    text = RIGHT.replace("n1", "New York").replace("s1", '"a|b, c"')
    assert grade(text, instance).grade == "admissible"


def test_a_set_and_an_arrow_that_differ_only_in_case():
    instance = SEED.replace("-> b", "-> T").replace("b ->", "T ->").replace('"b"', '"T"')
    assert grade(RIGHT.replace("b =", "T ="), instance.replace("(b)", "(T)")).grade == "admissible"
