import json
import signal
import sys
import time
from fractions import Fraction
from itertools import islice
from math import factorial, prod
from subprocess import PIPE, Popen

import pytest
from support.small_instances import SEED, chain, monoid, seed

from jumpscope.certify import certification, counting
from jumpscope.certify.certification import certify
from jumpscope.certify.controls import matched_control, matched_controls
from jumpscope.certify.counting import CountEstimate
from jumpscope.certify.decision import decide
from jumpscope.certify.display.summary import examine
from jumpscope.certify.figures import exactly, share
from jumpscope.certify.instance import instance_from_document, load_instance
from jumpscope.certify.integrity import integrity, propagation
from jumpscope.certify.sizes import size_limits
from jumpscope.certify.solver import Search
from jumpscope.errors import LimitError

TWO_INPUTS = {"observed": {"a": ["x", "y"], "c": ["s1"]}, "data": {"h": {"x": "s1", "y": "s1"}}}


@pytest.mark.parametrize("folder", ["published", "small"])
def test_known_answers(shared, folder):
    folder = shared / "instances" / folder
    for name, expected in json.loads((folder / "expected.json").read_text()).items():
        row = examine(load_instance(folder / name)).row()
        assert {key: row[key] for key in expected} == expected, name


def test_a_chain_that_no_enumeration_could_reach():
    primes = [2, 3, 5, 7, 11]
    decision = decide(chain(primes, 12))
    assert decision.verdict == "jump"
    assert decision.found[0].size == prod(factorial(p + 1) // p for p in primes)


@pytest.mark.parametrize(("law", "classes"), [("t^2 = t", 45), ("t^3 = id", 15), ("t^6 = id", 33)])
def test_classes_of_endomaps_on_up_to_seven_elements(law, classes):
    result = certify(monoid("t", [law], bound=7))
    assert (result.classes, result.classes_exact) == (classes, True)


def test_past_a_hundred_classes_the_number_is_marked_as_a_lower_bound():
    for instance in monoid("t", ["t^3 = t^2"], bound=7), chain([2] * 100, 4, constrained=False):
        summary = examine(instance)
        assert (summary.row()["classes"], summary.row()["classes_exact"]) == (101, False)
        assert summary.row()["admissible"] == counting.count(instance)
        assert "at least 101" in summary.text()


def test_classes_on_both_sides_of_the_small_sets_that_are_tried_first(monkeypatch):
    monkeypatch.setattr("jumpscope.certify.decision.SMALL_QUESTION", 0)
    result = certify(monoid("t", ["t^2 = id"], bound=20, constraints=["fixed(t) <= 1"]))
    assert (result.classes, result.classes_exact) == (21, True)


def test_a_huge_bound_costs_nothing_when_the_constraints_limit_the_sizes():
    assert decide(seed(bound=10**6)).verdict == "jump"
    assert decide(seed(bound=10**6, constraints=["t != id"])).verdict == "ambiguous"


@pytest.mark.parametrize(
    ("constraints", "verdict"),
    [
        (["t != id"], "ill-posed"),
        (["t != id", "size(b) <= 4"], "ill-posed"),
        (["t != id", "size(b) <= 4", "size(b) != 4"], "jump"),
        (["t != id", "size(b) <= 5", "size(b) != 4"], "ill-posed"),
        (["t != id", "size(b) <= 4", "fixed(t) = 1"], "jump"),
        (["t != id", "not size(b) > 3"], "jump"),
        (["t != id", "image(t) <= 3"], "jump"),
        (["t != id", "fixed(t^2) <= 3"], "jump"),
        (["t != id", "fiber(g, s1) = 3"], "jump"),
        (["surjective(f)"], "control"),
        (["injective(g)"], "control"),
        (["constant(t)"], "control"),
        (["equalizer(f, t, t)"], "control"),
        (["t = id", "equalizer(f, t, id)"], "control"),
        (["product(t, id)"], "control"),
    ],
)
def test_the_constraints_must_entail_the_bound(constraints, verdict):
    decision = decide(seed(bound=3, constraints=constraints))
    assert decision.verdict == verdict
    assert (decision.oversized is not None) == (verdict == "ill-posed")


def test_a_product_that_is_stated_to_have_elements_limits_its_factors():
    arrows = {"l": "p -> x", "r": "p -> y"}
    document = {"bound": 4, "hidden": ["p", "x", "y"], "arrows": arrows}
    for op, limits in ("=", {"p": 4, "x": 4, "y": 4}), ("<=", {"p": 4}):
        constraints = ["product(l, r)", f"size(p) {op} 4"]
        instance = instance_from_document(document | {"constraints": constraints})
        assert size_limits(instance) == limits
        assert size_limits(instance.with_constraints(())) == {}


def test_a_hidden_set_that_the_data_do_not_reach_is_ill_posed():
    instance = seed(hidden=["b", "z"], constraints=[*SEED["constraints"], "size(z) = 1"])
    assert decide(instance).reason == "no path from an observed object reaches z"
    assert decide(instance).verdict == "ill-posed"
    assert matched_control(instance, "lan").instance is None


def test_a_conflict_is_minimal():
    decision = decide(seed(constraints=["surjective(g)", "t != id", "fixed(t) > 0", "size(b) < 3"]))
    assert list(map(str, decision.conflict)) == ["t != id", "size(b) < 3"]


def test_one_search_answers_changing_questions():
    instance = seed()
    search, (moves, small) = Search(instance.with_constraints(())), instance.constraints
    answer = search.find([moves, small])
    assert search.find([moves, small], excluding=[answer]) is None
    assert search.find([moves], excluding=[answer]).sizes["b"] == 4
    assert sum(size for _, size in search.classes()) == 25


def test_ctrl_c_inside_the_solver_is_a_keyboard_interrupt():
    script = """
from pysat.examples.genhard import PHP
from pysat.solvers import Cadical153
from jumpscope.certify import solver
solver.WORK_PER_CALL = 10**13  # one long call, so that the signal lands inside it
pigeons = Cadical153(bootstrap_with=PHP(14).clauses)
print(flush=True)
solver.satisfiable(pigeons, [], None)
"""
    with Popen([sys.executable, "-c", script], stdout=PIPE, stderr=PIPE, text=True) as child:
        try:
            child.stdout.readline()
            time.sleep(0.3)
            child.send_signal(signal.SIGINT)
            assert child.communicate(timeout=30)[1].endswith("KeyboardInterrupt\n")
        finally:
            child.kill()


def test_a_control_mirrors_the_constraints():
    (control,) = matched_controls(seed())
    assert list(map(str, control.instance.constraints)) == ["t = id", "size(b) <= 1"]


def test_lan_and_ran_get_a_control_each_where_they_differ():
    controls = matched_controls(seed(**TWO_INPUTS))
    assert [decide(control.instance).kan for control in controls] == [("lan",), ("ran",)]
    lan, ran = matched_controls(seed(bound=1, **TWO_INPUTS))
    assert (lan.instance, lan.reason) == (None, "Lan exceeds the bound of 1 at b")
    assert ran.instance


def test_integrity_of_the_seed():
    checks = integrity(seed(bound=3, constraints=[*SEED["constraints"], "surjective(g)"]))
    found = [(c.alone.value, c.redundant, c.needed_for_bound) for c in checks.constraints]
    assert found == [(Fraction(3, 9), False, False), (1, True, True), (1, True, False)]
    assert checks.effort.clauses > 0


def test_propagation_solves_only_what_needs_no_guess():
    assert propagation(seed(constraints=["size(b) = 3", "t = id"])).solves
    assert not propagation(seed()).solves
    assert propagation(seed()).lookahead_solves
    assert not propagation(seed(constraints=["size(b) <= 4", "t != id"])).lookahead_solves
    assert not propagation(seed(constraints=["size(b) <= 1", "t != id"])).solves


def test_three_of_the_paper_s_nine_instances_are_under_the_floor():
    nine = ["2", "3", "22", "23", "32", "33", "222", "233", "333"]
    lowest = []
    for primes in ([int(digit) for digit in name] for name in nine):
        bound = 5 if primes[-1] == 3 else 4
        checks = integrity(chain(primes, bound)).constraints
        if not all(check.meets_floor for check in checks):
            lowest.append(min(check.alone.value for check in checks))
    assert len(lowest) == 3
    assert round(float(min(lowest)), 3) == 0.014


def test_the_verdict_stands_when_the_count_is_out_of_reach(monkeypatch):
    def refuse(*_, **__):
        raise LimitError("too large")

    monkeypatch.setattr(counting, "count", refuse)
    bounds = CountEstimate(kind="bounds", low=10, high=30, value=None, draws=0)
    monkeypatch.setattr(counting, "estimate", lambda *_, **__: bounds)
    summary = examine(seed())
    row = summary.row()
    assert [row[key] for key in ("verdict", "admissible", "extensions", "chance")] == [
        *("jump", 3, None, None)
    ]
    assert row["estimates"]["chance"]["text"] == "0.1 to 0.3 (proven bounds)"
    assert "10 to 30 (proven bounds)" in summary.text()


@pytest.mark.parametrize(
    ("size", "verdict", "classes"), [(2, "unsatisfiable", 0), (3, "jump", 1), (4, "ambiguous", 2)]
)
def test_the_count_decides_when_the_solver_gives_up(monkeypatch, size, verdict, classes):
    def only_the_first(instance, deadline):
        yield from islice(Search(instance).classes(), 1)
        raise LimitError("too hard")

    monkeypatch.setattr(certification, "admissible_classes", only_the_first)
    result = certify(seed(constraints=["t != id", f"size(b) <= {size}"]))
    assert (result.verdict, result.classes) == (verdict, classes)
    assert result.classes_exact == (classes < 2)


def test_a_chance_too_small_for_a_float_is_not_zero():
    tiny = share(exactly(3), exactly(10**5000)).to_json()
    assert (tiny["value"], tiny["text"]) == (None, "3e-5000")
    assert tiny["high"] > 0
