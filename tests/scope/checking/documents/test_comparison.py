import pytest

from jumpscope.errors import InputError
from jumpscope.scope.checking import check_documents

SOURCE = "Every vector space has a basis."
REWRITE = "Every $R$-module is free."


def stated(body, label="", kind="theorem"):
    label = rf"\label{{{label}}}" if label else ""
    return f"\\begin{{{kind}}}{label}{body}\\end{{{kind}}}\n"


@pytest.fixture
def compare(tmp_path):
    def run(before, after, *framings, suffix=".tex"):
        paths = [tmp_path / f"{name}{suffix}" for name in ("before", "after")]
        for path, text in zip(paths, (before, after), strict=True):
            path.write_text(text, encoding="utf-8")
        return check_documents(*paths, *framings).statements

    return run


@pytest.mark.parametrize(
    ("after", "pins"),
    [
        (r"\section{A} Throughout, $R$ is a field. @ \subsection{B} @ \section{C} @", "SSM"),
        (r"Throughout, $R$ is a field. \section{A} @ \section{B} @", "SS"),
        (r"\section{A} Throughout this paper, $R$ is a field. \section{B} @", "S"),
        (r"\section{A} @ From now on $R$ denotes a field. @ \section{B} @", "MSS"),
        (r"\section{A}\subsection{B} In this section $R$ is a field. \subsection{C} @", "S"),
        (r"\section{A}\subsection{B} In this subsection $R$ is a field. @ \subsection{C} @", "SM"),
        (r"\section{Conventions} $R$ is a field. \section{B} @", "S"),
        (r"\section{A} \begin{assumption}$R$ is a field.\end{assumption} @", "S"),
        (r"\section{A} Let $R$ be a field. @", "S"),
        (
            r"Throughout, $R$ is a field. \section{A} Let $R$ be a ring. @ \section{B} @",
            "MS",
        ),
        (r"Throughout, $R$ is a field. @ We now drop the assumption that $R$ is a field. @", "SM"),
        (r"Throughout, $R$ is a field. Throughout, $S$ is a ring. @", "S"),
        (r"Throughout, $k$ is a field and $R$ is a ring. @", "M"),
        (r"Throughout, $R$ is a ring, not necessarily a field. @", "M"),
        (r"\begin{proof}Throughout, $R$ is a field.\end{proof} @", "M"),
        ("% Throughout, $R$ is a field.\n @", "M"),
        (r"Over a field, every module is always free. @", "M"),
        (r"For example, let $R$ be a field. @", "M"),
    ],
)
def test_conventions_hold_for_their_own_stretch(compare, after, pins):
    rows = compare(stated(SOURCE) * len(pins), after.replace("@", stated(REWRITE)))
    assert "".join(row.verdict.pin[0].upper() for row in rows) == pins
    assert [row.convention is not None for row in rows] == [pin == "S" for pin in pins]


@pytest.mark.parametrize(
    ("body", "pin"),
    [
        ("Let $R$ be a PID. Every $R$-module is free.", "missing"),
        ("Every module over an arbitrary ring is free.", "missing"),
        ("Every $S$-module is free.", "missing"),
        ("Every module is free.", "stated"),
    ],
)
def test_a_statement_can_leave_the_convention(compare, body, pin):
    (row,) = compare(stated(SOURCE), "Throughout, $R$ is a field." + stated(body))
    assert row.verdict.pin == pin


def test_a_convention_on_all_structures_reaches_a_declared_one(compare):
    before = stated("Every subgroup of an abelian group is normal.")
    after = "Throughout, all groups are abelian." + stated(
        "Let $G$ be a group. Subgroups are normal."
    )
    assert compare(before, after, "abelian groups", "groups")[0].verdict.pin == "stated"


def test_losing_a_convention_is_found_though_the_statement_is_unchanged(compare):
    statements = stated(REWRITE) + stated("Two is prime.")
    rows = compare("Throughout, $R$ is a field." + statements, statements, "vs", "modules")
    assert [row.verdict.pin for row in rows] == ["missing", None]


def test_a_statement_about_something_else_is_no_finding(compare):
    before = stated(SOURCE) + stated("Two is prime.")
    after = stated("Over a field, " + REWRITE) + stated("The integer two is prime.")
    assert [row.verdict.finding for row in compare(before, after)] == [False, False]


def test_pairs_by_label_then_order_and_lists_the_rest(compare):
    before = stated("1", "a") + stated("2") + stated("3", "b") + stated("4") + stated("5", "gone")
    after = stated("3", "b") + stated("1", "a") + stated("2") + stated("4", kind="lemma")
    rows = compare(before, after)
    found = [(row.source.text, row.rewrite and row.rewrite.text, row.paired_by) for row in rows]
    assert found == [
        ("3", "3", "label"),
        ("1", "1", "label"),
        ("2", "2", "order"),
        ("4", "4", "order"),
        ("5", None, None),
    ]
    assert [row.verdict.finding for row in rows] == [False] * 4 + [True]


def test_an_added_lemma_shifts_nothing(compare):
    rows = compare(stated("1") + stated("2"), stated("0", kind="lemma") + stated("1") + stated("2"))
    assert [row.source and row.source.text for row in rows] == [None, "1", "2"]


def test_markdown_sections(compare):
    theorems = "**Theorem 1.** {0}\n\n## Next\n\n**Theorem 2.** {0}\n"
    after = "## First\n\nThroughout, *R* is a field.\n\n" + theorems.format(REWRITE)
    rows = compare(theorems.format(SOURCE), after, suffix=".md")
    assert [(row.rewrite.at.line, row.verdict.pin) for row in rows] == [
        (5, "stated"),
        (9, "missing"),
    ]


def test_documents_without_statements_do_not_pass(compare):
    with pytest.raises(InputError, match="no theorem"):
        compare(SOURCE, REWRITE)
