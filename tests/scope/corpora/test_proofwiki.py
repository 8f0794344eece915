import json
from pathlib import Path

import pytest

from jumpscope.errors import InputError
from jumpscope.scope.corpora import base_rates, load_corpus
from jumpscope.scope.corpora.wikitext import clean

SAMPLE = Path(__file__).parents[3] / "examples" / "corpora" / "naturalproofs-sample.json"


def page(title, text="x" * 60, categories=()):
    return {"title": title, "categories": list(categories), "contents": [text]}


@pytest.fixture
def naturalproofs(tmp_path):
    def write(theorems, definitions=()):
        path = tmp_path / "naturalproofs_proofwiki.json"
        path.write_text(json.dumps({"dataset": {"theorems": theorems, "definitions": definitions}}))
        return path

    return write


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("a [[Definition:Ring (Algebra)|ring]], a [[Definition:Field]]", "a ring, a Field"),
        ("an [[Definition:Module|'''$R$-module''']][[Category:Modules]]", "an $R$-module"),
        ("'''bold''' $f'' + g''$ and $a<b>c$<br/>", "bold $f'' + g''$ and $a<b>c$"),
        (r"$R[[x]]$ and $\frac {{a}} b$", r"$R[[x]]$ and $\frac {{a}} b$"),
        ("<onlyinclude>\n::$p$ {{iff}} $q$\n</onlyinclude>", "$p$ if and only if $q$"),
        ("so{{explain|why {{iff}} $x^{2}$?}}<!-- hm --><ref>A book</ref>.", "so."),
        ("{{begin-eqn}}\n{{eqn | l = |x|\n | o = \\le\n | r = e^{x^{2}}}}", r"$|x| \le e^{x^{2}}$"),
        (
            "{{eqn | q = \\forall x | l = x | r = y | c = by choice}}",
            r"$\forall x: x = y$ by choice",
        ),
        ("== Theorem ==\nMain.\n=== Corollary ===\n{{:Other Page}} More.", "Main."),
        ("open {{ and $ never closed", "open {{ and $ never closed"),
    ],
)
def test_cleaning(markup, text):
    assert clean(markup.split("\n")) == text


def test_pages_pair_by_title_qualifier(naturalproofs):
    path = naturalproofs(
        [
            page("Limits/Metric Space", "general " * 9),
            page("Limits/Normed Vector Space", "concrete " * 9),
            page("Sums/Real Numbers/Corollary"),
            page("Sums/Complex/Corollary"),
            page("Alone/Vector Space"),
            page("Crossed/Vector Space"),
            page("Crossed/Metric Space"),
        ],
        [page("Definition:Basis (Vector Space)"), page("Definition:Basis (Module)")],
    )
    items = load_corpus(path).items
    assert [item.id for item in items] == [
        "normed-metric/Limits",
        "real-complex/Sums/Corollary",
        "vector-module/Definition:Basis",
    ]
    assert items[0].a.startswith("concrete") and items[0].b.startswith("general")
    assert all(item.scorable for item in items)


def test_both_sides_have_50_to_500_characters_after_cleaning(naturalproofs):
    pages = []
    for length in (49, 50, 500, 501):
        text = f"'''{'x' * length}'''"
        pages += [page(f"A{length}/Real", text), page(f"A{length}/Complex")]
        pages += [page(f"B{length}/Real"), page(f"B{length}/Complex", text)]
    topics = [item.topic for item in load_corpus(naturalproofs(pages)).items]
    assert topics == ["A50", "A500", "B50", "B500"]


def test_a_bad_or_pairless_file_is_refused(naturalproofs):
    with pytest.raises(InputError, match=r"dataset\.theorems\.1\.categories"):
        load_corpus(naturalproofs([page("A"), {"title": "B"}]))
    with pytest.raises(InputError, match="no base title has"):
        load_corpus(naturalproofs([page("A")]))


def test_base_rates_count_each_page_once_on_one_side(naturalproofs):
    path = naturalproofs(
        [
            page("1", "over a field", ["Vector Spaces", "Linear Algebra"]),
            page("2", "over [[Definition:Field (Abstract Algebra)|$K$]]", ["Vector Spaces"]),
            page("3", "over a field", ["Vector Spaces", "Module Theory"]),
            page("4", "{{stub}}", ["Vector Spaces"]),
            page("5", "over a field", ["Galois Theory"]),
        ],
        [page("6", "over a ring", ["Definitions/Submodules"])],
    )
    rates = [rate for rate in base_rates(path) if rate.statements]
    assert [(r.framing, r.category, r.stated, r.statements) for r in rates] == [
        ("vector spaces", None, 1, 2),
        ("vector spaces", "Linear Algebra", 1, 1),
        ("vector spaces", "Vector Spaces", 1, 2),
        ("module theory", None, 0, 1),
        ("module theory", "Submodules", 0, 1),
    ]


def test_the_command_gives_base_rates(cli):
    assert "1/2" in cli("base-rates", SAMPLE).out
    assert sum(row["stated"] for row in cli("base-rates", SAMPLE, "--json").rows) == 2


def test_screening(cli, tmp_path):
    screen = tmp_path / "screen.csv"
    assert cli("corpus", SAMPLE, "--write-screen", screen).status == 0
    edited = screen.read_bytes().replace(b'Sine","yes"', b'Sine","No"')
    screen.write_bytes(edited)
    rows = cli("corpus", SAMPLE, "--screen", screen, "--json").rows
    assert [row["topic"] for row in rows] == ["Limit is Unique", "Zero Times Vector"]
    assert cli("corpus", SAMPLE, "--write-screen", screen).status == 2
    assert screen.read_bytes() == edited


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("real-complex/Zeros of Sine,", 'row 2: "keep" is ""'),
        ("real-complex/Zeros of Cosine,yes", "row 2: the corpus has no item"),
        ("real-complex/Zeros of Sine,yes\nreal-complex/Zeros of Sine,no", "row 3: duplicate id"),
        ("normed-metric/Limit is Unique,yes", 'no row for "real-complex/Zeros of Sine"'),
        ("real-complex/Zeros of Sine,no", "no item is kept"),
    ],
)
def test_an_unclear_screening_list_is_refused(tmp_path, rows, message):
    (tmp_path / "screen.csv").write_text(f"id,keep\n{rows}\n")
    with pytest.raises(InputError, match=message):
        load_corpus(SAMPLE, subset="real-complex", screen=tmp_path / "screen.csv")
