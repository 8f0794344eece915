import pytest

from jumpscope.errors import InputError
from jumpscope.scope.checking.documents.markdown import read_markdown
from jumpscope.scope.checking.documents.parts import Statement


@pytest.fixture
def statements(tmp_path):
    def read(text):
        path = tmp_path / "notes.md"
        path.write_text(text, encoding="utf-8")
        return [part for part in read_markdown(path) if isinstance(part, Statement)]

    return read


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("**Theorem 1.** All is free.", ""),
        ("**Theorem** (Hamel). All is free.", ""),
        ("Theorem 2.1 (Hamel). All is free.", ""),
        ("*Theorem.* All is free.", ""),
        ("> **Theorem A:** All is\n> free.", ""),
        ("**Theorem 1** {#thm:free}\n\nAll is free.", "thm:free"),
        ("### Theorem 1 {#free}\n\nAll is free.\n\n*Proof.* Over a field.", "free"),
        ("### Theorem: bases\n\nAll is free.\n\n#### Proof\n\nOver a field.", ""),
        ("::: {.theorem #free}\nAll is free.\n:::", "free"),
        ("::: {#thm-free}\n\nAll is free.\n\n:::", "thm-free"),
        ("```{prf:theorem}\n:label: free\nAll is free.\n```", "free"),
        ("\\begin{theorem}\\label{free}\nAll is free.\n\\end{theorem}", "free"),
    ],
)
def test_each_way_to_write_a_statement(statements, text, label):
    (found,) = statements(f"# Notes\n\n{text}\n\nSomething else.\n")
    assert (found.at.line, " ".join(found.text.split()), found.label) == (3, "All is free.", label)


def test_a_statement_runs_on_through_lists_and_formulas(statements):
    (found,) = statements("**Lemma.** Assume:\n\n- one\n- two.\n\nThen\n\n$$x.$$\n\nNext topic.")
    assert found.text.split() == ["Assume:", "-", "one", "-", "two.", "Then", "$$x.$$"]


def test_code_comments_and_references_are_not_statements(statements):
    text = (
        "```\n**Theorem.** no\n```\n\n<!--\n**Lemma.** no\n-->\n\nTheorem 1 shows it.\n\n"
        "## Definition of a module\n\nBy\nTheorem 2. Also this.\n\n**Facts about rings**"
    )
    assert statements(text) == []


def test_an_unclosed_block_is_named(statements):
    with pytest.raises(InputError, match=r"notes\.md:2: this block is never closed"):
        statements("\n::: theorem\nAll is free.")
