import json
from pathlib import Path
from xml.etree import ElementTree

import pytest
from support.small_instances import chain, seed

EXAMPLES = Path(__file__).parents[2] / "examples"
SEED, AMBIGUOUS = EXAMPLES / "seed.toml", EXAMPLES / "ambiguous.toml"


def test_a_bad_file_does_not_cost_the_others_their_answers(cli, tmp_path):
    done = cli("certify", "--json", SEED, tmp_path / "missing.toml", AMBIGUOUS)
    assert done.status == 2
    assert [(row["verdict"], row["admissible"], row["classes"]) for row in done.rows] == [
        ("jump", 3, 1),
        ("ambiguous", 15, 2),
    ]
    assert done.err.count("\n") == 1
    assert "missing.toml" in done.err


def test_the_readable_output(cli):
    done = cli("certify", "--integrity", SEED)
    assert done.status == 0
    for line in ("seed.toml: jump", "breaks t != id", "t: 0 -> 0, 1 -> 2, 2 -> 1", "propagation"):
        assert line in done.out


def test_with_no_time_the_verdict_is_unknown(cli):
    done = cli("certify", "--json", "--integrity", "--timeout", 0, SEED)
    (row,) = done.rows
    assert (done.status, row["verdict"], row["classes_exact"]) == (3, "unknown", False)
    assert row["lan"] == {"b": 1}


def test_certify_then_verify(cli, tmp_path):
    file = tmp_path / "proofs" / "seed.json"
    assert cli("certify", SEED, "--certificate", file, "--dimacs", tmp_path / "q.cnf").status == 0
    assert "p cnf" in (tmp_path / "q.cnf").read_text()
    done = cli("verify", "--json", file)
    assert (done.status, done.rows[0]["verified"]) == (0, True)
    file.write_text(json.dumps(json.loads(file.read_text()) | {"instance": AMBIGUOUS.read_text()}))
    done = cli("verify", file)
    assert done.status == 1
    assert "rejected" in done.out
    file.write_text(json.dumps(json.loads(file.read_text()) | {"uniqueness": "trust me"}))
    assert cli("verify", file).status == 1
    assert cli("verify", SEED).status == 2


def test_no_certificate_is_written_for_an_ambiguous_instance(cli, tmp_path):
    done = cli("certify", AMBIGUOUS, "--certificate", tmp_path / "c.json")
    assert (done.status, list(tmp_path.iterdir())) == (0, [])
    assert "was not written" in done.err


@pytest.mark.parametrize("verb", [("certify", "--certificate"), ("show", "--out")])
def test_the_instance_file_is_never_overwritten(cli, tmp_path, verb):
    file = tmp_path / "seed.toml"
    file.write_text(SEED.read_text())
    assert cli(verb[0], file, verb[1], file).status == 2
    assert file.read_text() == SEED.read_text()


def texts(svg):
    return [node.text for node in ElementTree.fromstring(svg).iter() if node.tag.endswith("text")]


def test_the_picture_has_a_dot_for_every_element(cli):
    svg = cli("show", SEED).out
    assert {"Category", "Lan", "Ran", "Certified answer", "breaks t != id"} <= set(texts(svg))
    assert svg.count("<circle") == 3 + 3 + 5
    assert seed()._repr_svg_() == svg


def test_names_stay_text_in_the_picture():
    svg = seed(observed={"a": ["<b>\x1b"], "c": ["&"]}, data={"h": {"<b>\x1b": "&"}})._repr_svg_()
    assert {"<b>\ufffd", "&"} <= set(texts(svg))


def test_a_long_chain_is_drawn_in_part():
    assert "Only 14 of the 42 objects are shown." in texts(chain([2] * 40, 3)._repr_svg_())
