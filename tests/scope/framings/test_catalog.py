import json
from dataclasses import replace
from pathlib import Path

import pytest

from jumpscope.errors import InputError
from jumpscope.scope.framings import Framing, Pair, load_framings, read_pair
from jumpscope.scope.framings.catalog import SHIPPED

EXAMPLE = Path(__file__).parents[3] / "examples" / "framings" / "total-partial.toml"


@pytest.mark.parametrize("path", sorted(SHIPPED.glob("*.toml")), ids=lambda path: path.stem)
def test_shipped_pairs_pass_the_users_checks_and_survive_json(path):
    pair = load_framings()[path.stem]
    assert read_pair(path) == pair
    assert json.loads(json.dumps(pair.to_json())) == pair.to_json()
    assert Pair.from_json(json.loads(json.dumps(pair.to_json()))) == pair


@pytest.mark.parametrize(
    ("source", "target", "key", "forward"),
    [
        ("Vector_Space", " MODULES ", "vector-module", True),
        ("categories", "set-theory", "set-category", False),
        ("normed space", "metric spaces", "normed-metric", True),
        ("metric spaces", "Topology", "metric-topological", True),
        ("topology", "algebra", "topology-algebra", True),
        ("linear algebra", "graph theory", "graph-matrix", False),
        ("linear algebra", "module theory", "vector-module", True),
        ("complex analysis", "real analysis", "real-complex", False),
        ("discrete math", "complex analysis", "discrete-analytic", True),
    ],
)
def test_names_are_matched_generously_and_within_a_pair(source, target, key, forward):
    pair, direction = load_framings().find(source, target)
    assert (pair.key, direction) == (key, forward)


def test_a_name_that_fits_nothing_gets_a_hint():
    with pytest.raises(InputError, match=r'row 2: unknown framing "vektor spaces".*vector spaces'):
        load_framings().find("vektor spaces", "modules", "row 2")
    with pytest.raises(InputError, match=r"no pair joins .* pairs with measure theory"):
        load_framings().find("probability", "modules")


@pytest.mark.parametrize("extra", [EXAMPLE, str(EXAMPLE.parent), [EXAMPLE, EXAMPLE.parent]])
def test_users_add_pairs_by_file_or_folder(extra):
    assert load_framings(extra).find("posets", "chain") == (read_pair(EXAMPLE), False)
    assert "total-partial" not in load_framings()


def test_users_add_and_replace_pairs_from_python():
    knots = Pair("knots", "lateral", Framing("knots"), Framing("braids"))
    reworded = replace(load_framings()["vector-module"], hypothesis="R is a field")
    catalog = load_framings([knots, reworded])
    assert catalog.find("knot", "braid") == (knots, True)
    assert catalog.find("vector spaces", "modules") == (reworded, True)


def test_clashing_pairs_are_refused():
    with pytest.raises(InputError, match="join the same framings"):
        load_framings(Pair("mine", "lateral", Framing("modules"), Framing("vector space")))
    with pytest.raises(InputError, match="two pairs have the key"):
        load_framings([EXAMPLE, replace(read_pair(EXAMPLE), hypothesis="another")])


def test_an_empty_folder_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"no \.toml files"):
        load_framings(tmp_path)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"vertical"', '"diagonal"', "kind"),
        ('"vertical"', '"Lateral"', "has no hypothesis or pins"),
        ("hypothesis =", "# hypothesis =", "needs a hypothesis"),
        ("synonyms =", "synonym =", r"pins\.0\.synonym"),
        ('"chains"', '""', "blank"),
        ('"posets"', '"chain"', "share a name"),
        ("(totally|", "((totally|", "not a regular expression"),
        ("(?i)\\b(totally", "(?i)|(totally", "matches empty text"),
        ("synonyms = [", 'synonyms = ["\\bchain", ', "single quotes"),
        ("[[pins]]", "[[pins]]\nfrozen = true", "not as the paper registered"),
        ("[swaps]", "[check]\nwhen = 2020-01-01\n[swaps]", "check: use only"),
    ],
)
def test_a_bad_pair_file_is_refused_by_name(tmp_path, old, new, message):
    path = tmp_path / "bad.toml"
    path.write_text(EXAMPLE.read_text().replace(old, new))
    with pytest.raises(InputError, match=rf"bad\.toml: .*{message}"):
        load_framings(path)


def test_the_command_lists_pairs(cli):
    assert "total-partial" in cli("framings", "--framings", EXAMPLE).out
    assert [Pair.from_json(row) for row in cli("framings", "--json").rows] == list(
        load_framings().values()
    )
