import random
from collections import Counter
from itertools import islice, product

import pytest
from pysat.solvers import Minisat22
from support.brute import extensions
from support.random_instances import random_presentation
from support.small_instances import random_constraints, seed

from jumpscope.category import Functor
from jumpscope.certify.circuit import Circuit
from jumpscope.certify.constraints import Not
from jumpscope.certify.constraints.language import KINDS
from jumpscope.certify.encoding import Encoding
from jumpscope.certify.instance import read_document
from jumpscope.errors import InputError, LimitError


class Words:
    noun, nouns = "state", "states"

    def set_name(self, x):
        return x.upper()

    def path_name(self, path):
        return f"<{path.source}:{path}>"

    def element_name(self, x, index):
        return f"{x}#{index}"


class OnlyWhatIsDeclared:
    def __init__(self, constraint, functor):
        self.size = {x: functor.size(x) for x in constraint.objects}.__getitem__
        self.table = {path: functor.table(path) for path in constraint.paths}.__getitem__


def test_check_solver_notation_and_wording_agree():
    outcomes = Counter()
    for case in range(150):
        rng = random.Random(case)
        instance = random_presentation(case, tables=1500)
        constraints = list(random_constraints(instance, rng, 20))
        functors = list(islice(extensions(instance), 600))
        with Minisat22() as solver:
            capacity = dict.fromkeys(instance.hidden, instance.bound)
            encoding = Encoding(instance, capacity, Circuit(solver.add_clause))
            literals = [constraint.literal(encoding) for constraint in constraints]
            for functor in rng.sample(functors, min(len(functors), 12)):
                exactly = [-literal for literal in encoding.differs_from(functor)]
                assert solver.solve(exactly)
                assert encoding.decoded(solver.get_model()) == functor
                for constraint, literal in zip(constraints, literals, strict=True):
                    holds = constraint.holds(OnlyWhatIsDeclared(constraint, functor))
                    assert not solver.solve([*exactly, -literal if holds else literal]), constraint
                    outcomes[type(constraint), holds] += 1
        for constraint in constraints:
            assert instance.parse_constraint(str(constraint)) == constraint
            sentence = constraint.describe(Words())
            assert sentence == Not(Not(constraint)).describe(Words())
            assert sentence != Not(constraint).describe(Words())
            assert all(Words().path_name(p) in sentence for p in constraint.paths if p.arrows)
    for kind, holds in product(KINDS.values(), (True, False)):
        assert outcomes[kind, holds] >= 20, (kind, holds)


# p = {0, 1, 2, 3} is x × y; t swaps 0 and 1, and e picks out what t fixes.
SHOWCASE = read_document(
    {
        "bound": 4,
        "hidden": ["p", "x", "none"],
        "observed": {"y": ["u", "two words"], "one": ["*"]},
        "arrows": {"l": "p -> x", "r": "p -> y", "t": "p -> p", "e": "x -> p", "k": "y -> p"}
        | {"xo": "x -> one", "yo": "y -> one", "z": "none -> x"},
    },
    "showcase",
)
TABLES = Functor(
    {"p": 4, "x": 2, "y": 2, "one": 1, "none": 0},
    {"l": (0, 0, 1, 1), "r": (0, 1, 0, 1), "t": (1, 0, 2, 3), "e": (2, 3), "k": (0, 1)}
    | {"xo": (0, 0), "yo": (0, 0), "z": ()},
)


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("size(p) > 3", "size(p) < 4"),
        ("SIZE(none) ≤ 0", "size(y) ≠ 2"),
        ("fixed(t) == 2", "fixed(t^2) = 2"),
        ("image(e;l) = 1", "image(z) >= 1"),
        ("agree(t;r, r) = 2", "agree(t, id) > 2"),
        ("t;l = l", "t;r = r"),
        ("(t;t)^3;id = id", "not (t != id)"),
        ("injective(z)", "injective(l)"),
        ("surjective(l)", "surjective(z)"),
        ("constant(z)", "constant(r)"),
        ("equalizer(e, t, id)", "equalizer(k, t, id)"),
        ("equalizer(id, t;l, l)", "equalizer(e, t;l, l)"),
        ("product(l, r)", "product(l, l)"),
        ("product(id, xo)", "product(l, t)"),
        ("pullback(l, r, xo, yo)", "pullback(l, r, e, k)"),
        ("pullback(t, t, id, id)", "pullback(e, e, id, id)"),
        ("coproduct(e, k)", "coproduct(e, e)"),
        ("coproduct(z, id)", "coproduct(z, z)"),
        ("coequalizer(xo, e;l, id)", "coequalizer(l, t, id)"),
        ("fiber(r, u) = 2", 'fiber(e;r, "two words") = 2'),
        ('at(k;t, u) = at(k, "two words")', "at(k;t;r, u) = u"),
    ],
)
def test_meanings(true, false):
    assert SHOWCASE.parse_constraint(true).holds(TABLES)
    assert not SHOWCASE.parse_constraint(false).holds(TABLES)


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        ("t != id", "For at least one state of P, <p:t> sends it to a different state."),
        ("not size(p) <= 3", "The number of states of P is greater than 3."),
        ("constant(z)", "There are no two states of NONE that <none:z> sends to different states."),
        ("not surjective(l)", "For at least one state of X, <p:l> sends no state of P to it."),
    ],
)
def test_wording(text, sentence):
    assert SHOWCASE.parse_constraint(text).describe(Words()) == sentence


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "expected an arrow but found the end"),
        ("bijective(t)", 'no constraint "bijective"'),
        ("size(q) <= 3", 'no object "q"'),
        ("size(p) <= -1", "whole number"),
        ("size(p) <= 3 and t = id", 'expected the end but found "and"'),
        ("fixed(l) = 1", "it takes X -> X, but l goes p -> x"),
        ("l = id", "the left side goes p -> x but the right side is an identity"),
        ("injective(id)", "which object"),
        ("l;r = l", "l ends at x but r starts at p"),
        ("l^2 = l", "has no powers"),
        ("fiber(l, u) = 1", "x is hidden"),
        ("at(k, w) = at(k, u)", "y has no element w"),
        ('fiber(r, "u) = 1', "closed quotes"),
    ],
)
def test_errors_quote_the_constraint(text, message):
    with pytest.raises(InputError, match=f'^constraint ".*": .*{message}'):
        SHOWCASE.parse_constraint(text)


@pytest.mark.parametrize(
    "text",
    ["not " * 5000 + "t = id", "(" * 5000 + "t" + ")" * 5000 + " = id", "((t^999)^999)^999 = id"],
    ids=["negations", "brackets", "powers"],
)
def test_huge_constraints_meet_a_limit(text):
    with pytest.raises(LimitError):
        SHOWCASE.parse_constraint(text)


def test_a_huge_exponent_is_reduced_by_the_arrow_s_own_law():
    assert str(seed().parse_constraint(f"t^{10**30 + 1} != t^{10**30}")) == "t != t^2"
