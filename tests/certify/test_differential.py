"""The engine against plain enumeration. JUMPSCOPE_CASES=10000 gives the long run."""

import os
import random
from collections import Counter

from support.brute import admissible, extensions
from support.random_instances import random_instance, random_presentation
from support.small_instances import orbits, random_constraints, spelled

from jumpscope.certify.certificates import make_certificate
from jumpscope.certify.certification import MAX_CLASSES, certify
from jumpscope.certify.checker import verify
from jumpscope.certify.constraints import Size
from jumpscope.certify.controls import matched_controls
from jumpscope.certify.sizes import size_limits
from jumpscope.certify.solver import Search

CASES = range(int(os.environ.get("JUMPSCOPE_CASES", 200)))


def planted(case):
    """Random constraints are rarely tight, so two cases in three get some that one table meets."""
    rng = random.Random(case)
    instance = random_instance(case, tables=3000)
    everything = list(extensions(instance))
    if case % 3 and everything:
        target = rng.choice(everything)
        offered = list(random_constraints(instance, rng, rng.choice([4, 12, 30])))
        offered += [Size(x, "<=", target.sizes[x]) for x in instance.hidden if rng.random() < 0.8]
        instance = instance.with_constraints(c for c in offered if c.holds(target))
    return instance, everything


def satisfying(instance, everything, constraints):
    return [f for f in everything if all(constraint.holds(f) for constraint in constraints)]


def check_case(case):
    instance, everything = planted(case)
    good = satisfying(instance, everything, instance.constraints)
    classes, result = orbits(instance, good), certify(instance)
    assert (result.extensions, result.admissible) == (len(everything), len(good))
    assert result.classes == min(len(classes), MAX_CLASSES + 1)
    assert result.classes_exact == (len(classes) <= MAX_CLASSES)
    witnesses = [spelled(instance, found.functor) for found in result.decision.found]
    assert sum(any(w in members for w in witnesses) for members in classes) == min(2, len(classes))
    if not classes:
        assert result.verdict == "unsatisfiable"
        conflict = set(result.decision.conflict)
        assert not satisfying(instance, everything, conflict)
        assert all(satisfying(instance, everything, conflict - {c}) for c in conflict)
    elif len(classes) > 1:
        assert result.verdict == "ambiguous"
    else:
        check_only_class(instance, result, classes[0])
    for control in matched_controls(instance):
        if control.instance:
            (only,) = orbits(
                instance, satisfying(instance, everything, control.instance.constraints)
            )
            assert spelled(instance, instance.kan(control.side).functor) in only
            assert certify(control.instance).verdict == "control"
    return result.verdict


def check_only_class(instance, result, members):
    if oversized := result.decision.oversized:
        assert not instance.broken_constraints(oversized)
        assert not instance.within_bound(oversized)
    if result.verdict == "ill-posed":
        assert (
            instance.unsupported or oversized or len(size_limits(instance)) < len(instance.hidden)
        )
        return
    assert not instance.unsupported
    kans = [kan.functor for kan in (instance.lan, instance.ran) if kan.functor]
    is_kan = any(spelled(instance, kan) in members for kan in kans)
    assert result.verdict == ("control" if is_kan else "jump")
    assert verify(make_certificate(instance)).verdict == result.verdict


def test_certification_agrees_with_enumeration():
    verdicts = Counter()
    for case in CASES:
        try:
            verdicts[check_case(case)] += 1
        except AssertionError as error:
            error.add_note(f"in case {case}")
            raise
    print(dict(verdicts))
    assert set(verdicts) == {"jump", "control", "ambiguous", "unsatisfiable", "ill-posed"}


def test_the_solver_lists_the_classes_of_any_presentation():
    for case in CASES[::3]:
        instance = random_presentation(case, tables=600)
        expected = orbits(instance, admissible(instance))
        found = list(Search(instance).classes())
        assert sorted(size for _, size in found) == sorted(map(len, expected)), case
        members = {spelled(instance, functor) for functor, _ in found}
        assert all(len(members & orbit) == 1 for orbit in expected), case


def test_no_extension_passes_a_size_limit_derived_from_constraints_it_satisfies():
    derived = 0
    for case in CASES:
        rng = random.Random(case)
        instance = random_presentation(case, tables=1500)
        offered = random_constraints(instance, rng, 25)
        offered = [constraint for constraint in offered if not isinstance(constraint, Size)]
        everything = list(extensions(instance))
        for functor in rng.sample(everything, min(len(everything), 4)):
            limits = size_limits(instance.with_constraints(c for c in offered if c.holds(functor)))
            assert all(functor.sizes[x] <= limit for x, limit in limits.items()), case
            derived += len(limits)
    assert derived > len(CASES)
