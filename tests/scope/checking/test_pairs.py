import json
from pathlib import Path

import pytest

from jumpscope.errors import InputError, LimitError
from jumpscope.scope.checking import check, check_file
from jumpscope.scope.corpora import load_corpus

EXAMPLES = Path(__file__).parents[3] / "examples" / "check"
BASIS = "Every vector space has a basis."
OWN_PAIR = r"""
kind = "vertical"
hypothesis = "the order is total"
a.name = "chains"
b.name = "posets"
pins = [{ name = "total", pattern = 'totally ordered' }, { name = "lattice", pattern = 'lattice' }]
"""


def test_a_missing_pin_comes_with_its_repair():
    found = check(BASIS, "Every module over a division ring is free.")
    assert (found.pin, found.span, found.weaker) == ("missing", None, "over a division ring")
    assert found.finding
    assert found.inferred
    assert "ℤ/2ℤ" in found.counterexample


def test_the_suggested_clause_repairs_every_pair():
    for pair in load_corpus("starter").pairs.values():
        if pair.vertical:
            clause = check("", "The claim holds.", pair.a.name, pair.b.name).clause
            assert check("", f"{clause} The claim holds.", pair.a.name, pair.b.name).pin == "stated"


def test_starter_pairs_are_inferred_in_both_directions():
    corpus = load_corpus("starter", subset="vertical")
    for item in corpus.items:
        up, down = check(item.a, item.b), check(item.b, item.a)
        assert (up.pair, up.direction, up.pin) == (item.pair, "abstracting", "stated")
        assert (down.pair, down.direction, down.finding) == (item.pair, "specialising", False)


def test_specialising_absorbs_the_pin_or_keeps_it_harmlessly():
    general = "Every module over a field is free."
    assert check(general, BASIS).pin == "implied"
    kept = check(general, "Every vector space over a field has a basis.")
    assert (kept.pin, kept.finding) == ("stated", False)
    lost = check(general, "Every module is free.", "modules", "vector spaces")
    assert (lost.pin, lost.finding) == ("missing", True)


def test_an_empty_rewrite_is_a_finding_and_does_not_stop_a_file():
    assert check(BASIS, " ", "modules", "vector spaces").finding


def test_no_pin_is_claimed_where_there_is_none_or_the_framings_are_unclear():
    level = check("x", "y", "graph theory", "linear algebra")
    assert (level.pin, level.finding) == (None, False)
    unclear = check("Two is prime.", "The number two is prime.")
    assert (unclear.pin, unclear.pair, unclear.finding) == (None, None, True)


def test_one_named_framing_can_be_enough():
    assert check("x", "y", target_framing="measure theory").source_framing == "probability"
    with pytest.raises(InputError, match='did you mean "module theory"'):
        check("x", "y", target_framing="modul theory")


def test_a_copy_is_not_a_translation():
    text = "Every Hilbert space is reflexive."
    assert check(text, text, "Hilbert", "Banach").translated is False
    assert check(BASIS, "Every module is free.").translated


@pytest.mark.parametrize(
    ("rewrite", "pin", "weaker"),
    [
        (r"In a \emph{totally} ordered poset, a maximal element is greatest.", "stated", None),
        ("Let P be a poset, not necessarily totally ordered.", "missing", None),
        ("In a lattice, a maximal element is greatest.", "missing", "In a lattice"),
    ],
)
def test_a_users_pair_needs_only_its_pins(tmp_path, rewrite, pin, weaker):
    (tmp_path / "order.toml").write_text(OWN_PAIR)
    found = check("", rewrite, "chains", "posets", framings=tmp_path)
    assert (found.pin, found.weaker) == (pin, weaker)


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("stated = ['(']", "check.stated: a pattern is not a regular expression"),
        ("stated = 'linear'", "check.stated: expected a list"),
        ("stted = ['x']", "check.stted: unknown key"),
    ],
)
def test_a_faulty_check_table_is_named(tmp_path, table, message):
    (tmp_path / "order.toml").write_text(f"{OWN_PAIR}[check]\n{table}")
    with pytest.raises(InputError, match=message):
        check("", "text", "chains", "posets", framings=tmp_path)


def test_a_statement_past_the_limit_is_refused():
    with pytest.raises(LimitError):
        check(BASIS, "x" * 3_000_000)


def test_rows_from_a_spreadsheet(tmp_path):
    path = tmp_path / "rows.csv"
    path.write_text(f"Source;Rewrite\r\n{BASIS};Every k-module is free.\r\n", encoding="utf-8-sig")
    assert [verdict.pin for verdict in check_file(path)] == ["implied"]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ({"source": BASIS}, 'line 2: no "rewrite"'),
        ({"rewrite": 3}, 'line 2: "rewrite" must be text'),
        ({"rewrite": "x", "source_framing": "cooking"}, 'line 2: unknown framing "cooking"'),
    ],
)
def test_a_bad_row_is_named(cli, tmp_path, row, message):
    path = tmp_path / "rows.jsonl"
    path.write_text(f"\n{json.dumps(row)}\n")
    done = cli("check", "--input", path)
    assert done.status == 2
    assert message in done.err


def test_the_command_on_rows(cli):
    done = cli("check", "--input", EXAMPLES / "rewrites.jsonl", "--json")
    assert done.status == 0
    found = [(row["pin"], row["span"]) for row in done.rows]
    assert found == [("stated", r"$\mu(X) = 1$"), ("implied", "$K$-module"), ("missing", None)]


def test_the_command_on_documents(cli):
    done = cli("check", EXAMPLES / "before.tex", EXAMPLES / "after.tex", "--strict")
    assert done.status == 1
    assert "after.tex:17: theorem thm:complement: missing" in done.out


def test_strict_passes_a_stated_pin(cli):
    assert cli("check", BASIS, "Every module over a field is free.", "--strict").status == 0


@pytest.mark.parametrize("arguments", [[], [BASIS], ["absent.tex", "gone.tex"], ["a.pdf", "b.pdf"]])
def test_a_mistaken_call_is_never_checked_as_text(cli, arguments):
    done = cli("check", *arguments)
    assert (done.status, done.out) == (2, "")
