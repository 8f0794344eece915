import json
import random
import subprocess
import sys
from itertools import product

import pytest
from pysat.formula import CNF
from pysat.solvers import Minisat22
from support.small_instances import SEED, chain, monoid, seed

from jumpscope.certify.certificates import make_certificate, uniqueness_dimacs
from jumpscope.certify.checker import verify
from jumpscope.certify.checker.proof import check_refutation
from jumpscope.certify.checker.schema import Certificate, Rejected

TWO_BY_TWO = {
    "observed": {"a": ["x", "y"], "c": ["on", "off"]},
    "data": {"h": {"x": "on", "y": "on"}},
    "constraints": ["t != id", "size(b) <= 4", "injective(f)", "surjective(g)"],
}


def forged(instance, change):
    document = make_certificate(instance).model_dump(mode="json")
    change(document)
    return verify(Certificate.model_validate(document))


def test_a_real_proof_is_needed_and_checked():
    instance = chain([5, 7], 8)
    assert forged(instance, lambda c: None).verdict == "jump"
    assert (
        "without a contradiction"
        in forged(instance, lambda c: c["uniqueness"]["proof"].clear()).reason
    )
    assert (
        "does not follow" in forged(instance, lambda c: c["uniqueness"].update(proof=["0"])).reason
    )
    assert (
        "not a step" in forged(instance, lambda c: c["uniqueness"].update(proof=["d 1 0"])).reason
    )


def test_symmetries_learned_in_the_search_are_replayed():
    cycles = ["size(b) = 7", "fixed(t) = 0", "fixed(t^2) = 4"]
    certificate = make_certificate(monoid("t", ["t^6 = id"], bound=7, constraints=cycles))
    assert certificate.uniqueness.symmetries
    assert verify(certificate).verdict == "jump"


def relax(certificate):
    certificate["instance"] = certificate["instance"].replace("size(b) <= 3", "size(b) <= 4")


def test_no_choice_of_symmetries_or_copies_certifies_an_ambiguous_instance():
    def with_every_renaming(certificate):
        relax(certificate)
        every = [{"b": list(p)} for p in product(range(4), repeat=4) if len(set(p)) == 4]
        copies = [{"b": p["b"][:3]} for p in every if p["b"][3] == 3]
        certificate["uniqueness"].update(symmetries=every, copies=copies)

    for change in relax, with_every_renaming:
        assert "proof of uniqueness" in forged(seed(), change).reason


@pytest.mark.parametrize("field", ["symmetries", "copies"])
@pytest.mark.parametrize("renaming", [{"b": [0, 0, 1]}, {"a": [0]}, {"b": [0, 1, 2, 3, 4]}])
def test_a_renaming_must_permute_hidden_elements(field, renaming):
    result = forged(seed(), lambda c: c["uniqueness"][field].append(renaming))
    assert "does not permute" in result.reason


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda c: c.update(lan=c["ran"]), "not the left Kan extension"),
        (lambda c: c.update(ran=c["lan"]), "not the right Kan extension"),
        (lambda c: c.update(lan=c["answer"] | {"breaks": []}), "not the left Kan extension"),
        (lambda c: c.update(ran=c["answer"] | {"breaks": []}), "not the right Kan extension"),
        (lambda c: c.update(ran={"exceeds_bound_at": "b"}), "does not exceed the bound"),
        (lambda c: c["lan"]["breaks"].pop(), "does not break exactly"),
        (lambda c: c.update(verdict="control"), 'the verdict is "jump"'),
        (lambda c: c["answer"]["tables"].update(t=[0, 1, 2, 3]), 'breaks "t != id"'),
        (lambda c: c["answer"]["tables"].update(t=[1, 2, 3, 0]), "breaks the equation"),
        (lambda c: c["answer"]["tables"].update(t=[0, 1, -1, 2]), "not a function"),
        (lambda c: c["answer"]["tables"].update(h=[1, 1]), "disagrees with the data"),
        (lambda c: c["answer"]["tables"].pop("t"), "objects and arrows"),
        (lambda c: c.update(instance=c["instance"].replace("bound = 4", "bound = 3")), "exceeds"),
        (lambda c: c.update(instance="bound = "), "not valid TOML"),
    ],
)
def test_each_false_claim_is_rejected(change, reason):
    result = forged(seed(**TWO_BY_TWO), change)
    assert result.verdict is None
    assert reason in result.reason


def test_a_control_cannot_pass_for_a_jump():
    control = seed(constraints=["size(b) <= 1"])
    assert forged(control, lambda c: c.update(verdict="jump")).verdict is None


def test_the_bound_must_follow_from_the_constraints():
    def unlimit(certificate):
        certificate["instance"] = certificate["instance"].replace("size(b) <= 3", "size(b) > 0")

    assert "not shown to limit" in forged(seed(bound=3), unlimit).reason
    assert "proof of uniqueness" in forged(seed(bound=3), relax).reason


def test_a_ran_too_large_to_write_is_shown_to_exceed_the_bound():
    outputs = [f"o{i}" for i in range(40)]
    instance = seed(
        observed={"a": [], "c": ["on", "off"]},
        arrows={"f": "a -> b", "h": "a -> c"} | dict.fromkeys(outputs, "b -> c"),
        equations=[f"f;{o} = h" for o in outputs],
        data={"h": {}},
        constraints=["size(b) = 1", *(f"fiber({o}, on) = 1" for o in outputs)],
    )
    certificate = make_certificate(instance)
    assert certificate.ran.exceeds_bound_at == "b"
    assert verify(certificate).verdict == "jump"


def test_no_proof_refutes_a_satisfiable_formula():
    rng, refuted = random.Random(0), 0
    for _ in range(300):
        clauses = [
            [rng.choice([-1, 1]) * rng.randint(1, 5) for _ in range(rng.choice([2, 3, 3]))]
            for _ in range(rng.randint(8, 25))
        ]
        # Every shorter and shorter clause over the variables: a proof, if there is any.
        lemmas = [
            [sign * (i + 1) for i, sign in enumerate(signs)]
            for length in range(5, -1, -1)
            for signs in product([-1, 1], repeat=length)
        ]
        with Minisat22(bootstrap_with=clauses) as solver:
            if solver.solve():
                with pytest.raises(Rejected):
                    check_refutation(clauses, lemmas)
            else:
                check_refutation(clauses, lemmas)
                refuted += 1
    assert 30 < refuted < 270


@pytest.mark.parametrize(("size", "has_model"), [(2, False), (3, False), (4, True)])
def test_another_solver_answers_the_dimacs_question(size, has_model):
    text = uniqueness_dimacs(seed(constraints=[SEED["constraints"][0], f"size(b) <= {size}"]))
    formula = CNF(from_string=text)
    assert f"p cnf {formula.nv} {len(formula.clauses)}\n" in text
    with Minisat22(bootstrap_with=formula.clauses) as solver:
        assert solver.solve() == has_model


def test_the_checker_runs_none_of_the_engine_s_search(tmp_path):
    file = tmp_path / "certificate.json"
    file.write_text(json.dumps(make_certificate(seed()).model_dump(), sort_keys=True, indent=2))
    script = """
import sys
from jumpscope.certify.checker import verify_file
files = set()
sys.setprofile(lambda frame, *_: files.add(frame.f_globals.get("__name__", "")))
assert verify_file(sys.argv[1]).verdict == "jump"
sys.setprofile(None)
print(*files, *(name for name in sys.modules if "pysat" in name))
"""
    called = subprocess.check_output([sys.executable, "-c", script, file], text=True).split()
    assert "jumpscope.certify.checker.proof" in called
    search = ("pysat", "chase", "families", "category.kan", "isomorphism", "solver", "counting")
    assert not [name for name in called if any(part in name for part in search)]
