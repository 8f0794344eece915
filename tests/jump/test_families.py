import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jumpscope.certify.counting import count
from jumpscope.certify.decision import decide
from jumpscope.certify.instance import load_instance, parse_instance
from jumpscope.errors import InputError
from jumpscope.jump.families import (
    chain_admissible,
    chain_extensions,
    paper_suite,
    pointed_chain,
    register_suite,
)


@given(st.lists(st.sampled_from([2, 2, 3, 3, 5]), min_size=1, max_size=3), st.integers(1, 2))
def test_closed_forms_agree_with_the_general_engine(primes, slack):
    bound = max(primes) + slack
    chain = pointed_chain(primes, bound)
    decision = decide(chain)
    assert decision.verdict == "jump"
    assert decision.found[0].size == chain_admissible(primes)
    assert [decision.answer.sizes[x] for x in chain.hidden] == [p + 1 for p in primes]
    assert count(chain) == chain_extensions(primes, bound)


def test_figures_in_the_paper():
    assert [chain_extensions([2, 2], bound) for bound in (4, 5)] == [4387, 117_867]
    enumerated = [chain for chain in paper_suite().values() if len(chain.hidden) < 3]
    assert sum(map(count, enumerated)) == 138_691


def test_the_suite_is_the_published_one(shared):
    folder = shared / "instances" / "published"
    expected = json.loads((folder / "expected.json").read_text())
    assert len(paper_suite()) == 9
    for name, chain in paper_suite().items():
        assert chain.to_document() == load_instance(folder / f"{name}.toml").to_document()
        primes, figures = list(map(int, name.partition("_p")[2])), expected[f"{name}.toml"]
        assert chain_extensions(primes, chain.bound) == figures["extensions"]
        assert chain_admissible(primes) == figures["admissible"]


def test_the_verb_writes_an_instance_file(cli):
    assert parse_instance(cli("family", 2, 7, "--bound", 8).out) == pointed_chain([2, 7], 8)


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ([4], 2, "not prime"),
        ([1], 2, "not prime"),
        ([3, "--bound", 3], 2, "at least 4"),
        ([10**30], 3, "up to"),
    ],
)
def test_the_verb_refuses(cli, arguments, status, message):
    finished = cli("family", *arguments)
    assert (finished.status, message in finished.err) == (status, True)


def test_the_paper_suite_cannot_be_replaced():
    with pytest.raises(InputError, match="another name"):
        register_suite("paper", dict)
