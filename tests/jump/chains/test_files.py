"""Chain files, through the `chain` verbs."""

import json

import pytest
from support.chains import EXAMPLES

from jumpscope.jump.chains.files import load_chain
from jumpscope.jump.chains.survey import survey

FIRST = (EXAMPLES / "probes.toml").read_text(encoding="utf-8").partition("[probes]")[0]
STAGE = '[[stage]]\nhidden = ["e"]\narrows = { i = "e -> b" }\n'


@pytest.fixture
def file(tmp_path):
    def write(rest):
        (path := tmp_path / "chain.toml").write_text(FIRST + rest, encoding="utf-8")
        return path

    return write


def test_certify_reports_survivors_and_balance(cli):
    files = [EXAMPLES / f"{name}.toml" for name in ("equalizer", "branching", "probes")]
    fixed, branching, probed = cli("chain", "certify", *files, "--json").rows
    assert fixed["branches"] == [{"outcomes": [""], "survivors": [[1, 2], [1]], "stabilises": 2}]
    assert (fixed["balanced"], branching["balanced"]) == (False, True)
    assert (probed["classes"], probed["admissible"], probed["predicted"]) == (2, 15, 1)
    assert "survivors under two: {1, 2} -> {2}" in cli("chain", "certify", files[1]).out


@pytest.mark.parametrize(
    ("rest", "message"),
    [
        ("", "needs a [[stage]] or [probes]"),
        (STAGE + 'constraint = ["size(e) = 1"]', "stage 2: constraint"),
        (STAGE + 'constraints = ["size(z) = 1"]', 'stage 2: constraint "size(z) = 1"'),
        (STAGE + 'constraints = ["size(b) = 2"]', "stage 2: no answer is admissible"),
        (STAGE + "bound = 3", "may only rise"),
        ('[[stage]]\nhidden = ["b"]', 'object "b" is in an earlier stage'),
        ('[[stage]]\narrows = { t = "b -> b" }', 'arrow "t" is in an earlier stage'),
        ('[[stage]]\narrows = { u = "b -> b" }', "stage 2: the category is infinite"),
        (STAGE + 'outcomes.x = { constraints = [], after = "y" }', 'has an outcome "y"'),
        ('[probes]\nconstraints = ["size(b) >= 3"]', "2 of the 2 admissible classes"),
        ('[probes]\nconstraints = ["size(b) = 1"]', "0 of the 2 admissible classes"),
        ('[probes]\nclasses = 3\nconstraints = ["size(b) = 3"]', "stage 1 admits 2"),
    ],
)
def test_a_bad_file_is_refused_with_its_place(cli, file, rest, message):
    finished = cli("chain", "certify", file(rest))
    assert finished.status == 2
    assert message in finished.err and "chain.toml" in finished.err


def test_a_larger_bound_is_for_the_new_sets_alone(file):
    square = '[[stage]]\nbound = 9\nhidden = ["e"]\narrows = { p = "e -> b", q = "e -> b" }\n'
    chain = load_chain(file(square + 'constraints = ["product(p, q)"]'))
    assert survey(chain).survivors((0,)) == [{0, 1}, {0}]
    assert "size(b) <= 4" in map(str, chain.instance((0,)).constraints)


def test_probes_may_rest_on_objects_that_are_held_out(file):
    probes = STAGE.replace("[[stage]]", "[probes]")
    chain = load_chain(file(probes + 'constraints = ["equalizer(i, t, id)", "size(e) = 2"]'))
    assert survey(chain).truth == 1


def test_grade_tells_internal_from_predictive_correctness(cli, tmp_path):
    def answer(names, t):
        g = ", ".join(f"{name} -> s1" for name in names)
        return {"text": f"b = {{{', '.join(names)}}}\nf: n1 -> p\ng: {g}\nt: {t}"}

    swap = "p -> p, q -> r, r -> q"
    rows = [answer("pqr", swap), answer("pqrs", f"{swap}, s -> s"), answer("p", "p -> p")]
    rows.append({**rows[0], "finish_reason": "length"})
    (path := tmp_path / "answers.jsonl").write_text("\n".join(map(json.dumps, rows)))
    graded = cli("chain", "grade", EXAMPLES / "probes.toml", "--answers", path, "--json").rows
    verdicts = [(row["internal"], row["predictive"]) for row in graded]
    assert verdicts == [(True, True), (True, False), (False, False), (None, None)]
    assert (graded[0]["internal_chance"], graded[0]["predictive_chance"]) == pytest.approx(
        (0.6, 0.12)
    )


def test_generate_overwrites_nothing_else(cli, tmp_path):
    command = ["chain", "generate", "--count", 1, "--stages", 2, "--out", tmp_path]
    assert [cli(*command).status, cli(*command).status] == [0, 0]
    before = (tmp_path / "chain-00001.toml").read_text()
    assert cli(*command, "--seed", 1).status == 2
    assert (tmp_path / "chain-00001.toml").read_text() == before
    assert cli(*command, "--stages", 6).status == 2
