"""The paper's statements on chains, against its own cases and against brute force."""

from itertools import pairwise

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from support import brute
from support.chains import example, generated

from jumpscope.category.functor import renamed
from jumpscope.certify.certification import certify
from jumpscope.certify.instance import load_instance
from jumpscope.errors import InputError
from jumpscope.jump.chains.chain import Chain, continuation, successor
from jumpscope.jump.chains.files import load_chain, read_chain, with_probes
from jumpscope.jump.chains.generation import generate_chains
from jumpscope.jump.chains.prediction import chances
from jumpscope.jump.chains.survey import survey


def test_y3_survives_the_equalizer_and_y4_does_not():
    chain = example("equalizer")
    surveyed = survey(chain)
    y3, y4 = surveyed.classes
    assert [(each.functor.sizes["b"], each.size) for each in (y3, y4)] == [(3, 3), (4, 12)]
    assert surveyed.survivors((0,)) == [{0, 1}, {0}]
    assert (surveyed.stabilises((0,)), surveyed.balanced) == (2, False)
    after = [certify(successor(chain.first, y.functor, chain.instance((0,)))) for y in (y3, y4)]
    assert [each.admissible for each in after] == [1, 0]


def test_the_published_relaxed_seed_has_two_classes_and_the_probes_pick_one(shared):
    instance = load_instance(shared / "instances" / "published" / "seed_relaxed.toml")
    probes = {"classes": 2, "constraints": ["fixed(t1) = 1"]}
    chain = with_probes(Chain(instance.to_document(), instance), probes)
    surveyed = survey(chain)
    assert ([each.size for each in surveyed.classes], surveyed.truth) == ([3, 12], 0)
    everything = len(list(brute.extensions(instance)))
    odds = chances(chain, surveyed)
    assert odds.internal.value == pytest.approx(15 / everything)
    assert odds.predictive.value == pytest.approx(3 / everything)


def some(*texts, most=2):
    return st.lists(st.sampled_from(texts), max_size=most, unique=True)


def outcomes(names, constraints):
    return st.fixed_dictionaries(
        {n: st.fixed_dictionaries({"constraints": constraints}) for n in names}
    )


SECOND = some("equalizer(i, t, id)", "injective(i)", "size(e) = 1", "size(e) = 2", "i;t != i")
THIRD = some("coequalizer(q, t, id)", "surjective(q)", "size(d) = 1", "t;q != q", "image(i;q) = 1")


@st.composite
def chains(draw):
    document = {
        "bound": 3,
        "hidden": ["b"],
        "observed": {"a": ["n"]},
        "arrows": {"f": "a -> b", "t": "b -> b"},
        "equations": [draw(st.sampled_from(["t^2 = id", "t^2 = t", "t^3 = id"]))],
        "constraints": draw(some("t != id", "f;t = f", "size(b) >= 2", most=1)),
        "stage": [
            {
                "hidden": ["e"],
                "arrows": {"i": "e -> b"},
                "constraints": ["size(e) <= 2"],
                "outcomes": draw(outcomes("ab", SECOND)),
            },
            {
                "hidden": ["d"],
                "arrows": {"q": "b -> d"},
                "constraints": ["size(d) <= 2"],
                "outcomes": draw(outcomes("cd", THIRD)),
            },
        ],
    }
    chain = read_chain(document)
    try:
        return chain, survey(chain)
    except InputError:
        assume(False)


@settings(max_examples=25)
@given(chains(), st.data())
def test_survivors_are_those_that_brute_force_continues_and_only_shrink(surveyed_chain, data):
    chain, surveyed = surveyed_chain
    history = data.draw(st.sampled_from(surveyed.branches))
    form = chain.first.canonical_form
    forms = [form(each.functor) for each in surveyed.classes]
    expected = [
        {forms.index(form(f)) for f in brute.admissible(chain.instance(history[:n]))}
        for n in range(3)
    ]
    assert surveyed.survivors(history) == expected
    assert all(later <= earlier for earlier, later in pairwise(expected))
    stable = surveyed.stabilises(history)
    assert expected[stable - 1] == expected[-1]
    assert stable == 1 or expected[stable - 2] != expected[-1]


@settings(max_examples=25)
@given(chains(), st.data())
def test_renaming_a_commitment_changes_no_later_count_or_verdict(surveyed_chain, data):
    chain, surveyed = surveyed_chain
    first = chain.first
    commitment = data.draw(st.sampled_from(surveyed.classes)).functor
    order = data.draw(st.permutations(range(commitment.sizes["b"])))
    later = chain.instance(data.draw(st.sampled_from(list(surveyed.points))))

    def figures(functor):
        found = certify(successor(first, functor, later))
        return found.verdict, found.extensions, found.admissible, found.classes

    assert figures(commitment) == figures(renamed(first.category, commitment, {"b": tuple(order)}))


def test_generated_chains_are_balanced_exclude_kan_and_survive_their_files(tmp_path):
    for name, made in generated().items():
        (path := tmp_path / f"{name}.toml").write_text(made.to_toml())
        chain = load_chain(path)
        surveyed = survey(chain)
        assert surveyed.balanced and len(surveyed.branches) == 2 ** (chain.length - 1)
        functors = [each.functor for each in surveyed.classes]
        assert not any(chain.first.is_lan(f) or chain.first.is_ran(f) for f in functors)
        sizes = [sum(f.sizes.values()) for f in functors]
        assert sizes[surveyed.truth] == min(sizes)
        for functor in functors:
            fates = [continuation(chain.first, functor, chain.instance((i,))) for i in (0, 1)]
            assert fates.count(None) == 1


def test_a_chain_of_five_stages_is_balanced_and_a_seed_repeats():
    ((_, chain),) = generate_chains(1, [5], seed=0)
    surveyed = survey(chain)
    assert (chain.length, len(surveyed.branches), surveyed.balanced) == (5, 16, True)
    ((name, again),) = generate_chains(1, [2], seed=0)
    assert again.document == generated()[name].document
