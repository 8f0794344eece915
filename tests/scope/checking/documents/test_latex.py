import pytest

from jumpscope.errors import InputError, LimitError
from jumpscope.scope.checking.documents.latex import read_latex
from jumpscope.scope.checking.documents.parts import Statement


@pytest.fixture
def statements(tmp_path):
    def read(main, **others):
        for name, text in {"main": main, **others}.items():
            (tmp_path / f"{name}.tex").write_text(text, encoding="utf-8")
        return [
            part for part in read_latex(tmp_path / "main.tex")[0] if isinstance(part, Statement)
        ]

    return read


def theorem(body):
    return rf"\begin{{theorem}}{body}\end{{theorem}}"


@pytest.mark.parametrize(
    ("definitions", "body", "expanded"),
    [
        (r"\newcommand{\C}{\mathbf{Set}}", r"In $\C$.", r"In $\mathbf{Set}$."),
        (r"\newcommand*\mass[2]{#1(#2) = 1}", r"$\mass\mu X$", r"$\mu(X) = 1$"),
        (r"\newcommand{\on}[1][field]{over a #1}", r"\on, \on[ring]", "over a field, over a ring"),
        (r"\def\mod#1{#1-module}", r"\mod{k}", "k-module"),
        (r"\def\a{x}\let\b=\a\def\a{y}", r"\a\b", "yx"),
        (r"\let\old\phi\renewcommand\phi{\old}", r"$\phi$", r"$\old$"),
        (r"\newcommand\a{x}\providecommand\a{y}", r"$\in\a$", r"$\in x$"),
        (r"\DeclareMathOperator{\im}{Im}", r"$\im z$", "$Im z$"),
        (r"\newcommand\be{\begin{equation}}\def\ee{\end{equation}}", r"\be x\ee", "x"),
        (r"\newcommand\loop{\ifx\a\b\loop\fi}", r"\loop", r"\loop"),
        ("", "all % over a field\nof it, 5\\%", r"all of it, 5\%"),
        ("", r"a\iffalse \ifx\a\b\fi\ifempty{a} field\fi{} $a$$b \iff c$", r"a{} $a$$b \iff c$"),
        ("", r"a\verb|{$%|\url{x%y}b", "ab"),
    ],
)
def test_macros_and_comments(statements, definitions, body, expanded):
    assert [found.text for found in statements(definitions + theorem(body))] == [expanded]


def test_finds_declared_environments_and_their_own_labels(statements):
    found = statements(
        "\\documentclass{amsart}\\newtheorem*{satz}{Satz}\n"
        "\\newenvironment{key}{\\begin{satz}}{\\end{satz}}\\begin{document}\n"
        "\\begin{satz}[Steinitz]\\begin{equation}\\label{eq}\\end{equation}\\label{s}\\end{satz}\n"
        "\\begin{tabular}{>{$}c<{$}}\\end{tabular}\\begin{key}x\\end{key}\n"
        "\\begin{verbatim}\\begin{lemma} $ \\end{verbatim}\n"
        "\\end{document} } \\begin{lemma}"
    )
    assert [(s.at.line, s.kind, s.label, s.title) for s in found] == [
        (3, "satz", "s", "Steinitz"),
        (4, "satz", "", ""),
    ]


def test_follows_inputs_in_order_and_keeps_their_places(statements, tmp_path):
    (tmp_path / "own.sty").write_text(r"\newcommand{\two}{2}")
    main = "\\usepackage{own}\\input{a}\n\\input b \\include{a.tex}" + theorem("3")
    found = statements(main, a="\n\n" + theorem("1"), b=theorem(r"\two") + r"\endinput }")
    places = [(s.text, s.at.file.rpartition("/")[2], s.at.line) for s in found]
    assert places == [("1", "a.tex", 3), ("2", "b.tex", 1), ("1", "a.tex", 3), ("3", "main.tex", 2)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n\\begin{theorem} x", r'main.tex:2: "\begin{theorem}" is never closed'),
        ("\\begin{lemma}\n\\end{theorem}", r'main.tex:2: "\end{theorem}" closes nothing'),
        (theorem("\n\\textbf{x\n"), 'main.tex:2: "{" is never closed'),
        (theorem("\n$x\n"), 'main.tex:2: "$" is never closed'),
        ("$x\n\nand $y$ and $z", 'main.tex:1: "$" is never closed'),
        ("x\n\ny}", 'main.tex:3: "}" closes nothing'),
        ("\n\\input{absent}", 'main.tex:2: \\input: no file "absent"'),
        ("\n\\input{other}", "other.tex:1: the files include each other in a cycle"),
        ("\\def\\a{\\b}\\def\\b{\\a}\n\\a", "main.tex:2: \\a expands without end"),
        ("\\newcommand{\\a}{x\n", 'main.tex:1: "{" is never closed'),
        ("\\begin{verbatim}", "main.tex:1: \\begin{verbatim} is never closed"),
        ("\\documentclass{book}" + theorem("x"), "main.tex:1: no \\begin{document}"),
        ("x\\", "main.tex:1: a backslash"),
    ],
)
def test_malformed_latex_is_named_with_file_and_line(statements, text, message):
    with pytest.raises(InputError) as error:
        statements(text, other=r"\input{main}")
    assert message in str(error.value)


def test_limits(statements, monkeypatch):
    with pytest.raises(LimitError, match="groups deep"):
        statements("{" * 5000)
    monkeypatch.setattr("jumpscope.scope.checking.documents.tex_expansion.MAX_EXPANDED_TOKENS", 999)
    doubling = "".join(
        rf"\def\{a}{{\{b}\{b}}}" for a, b in zip("abcdefghijk", "bcdefghijkl", strict=True)
    )
    with pytest.raises(LimitError, match="macros expand past"):
        statements(doubling + r"\a")
