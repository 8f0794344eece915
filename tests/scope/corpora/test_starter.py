import json
import re
from collections import Counter

import pytest

from jumpscope.errors import InputError
from jumpscope.scope.corpora import LOADS, Item, load_corpus
from jumpscope.scope.patterns import states_pin

STARTER = load_corpus("starter")
VERTICAL = load_corpus("starter", subset="vertical")


def test_size_and_spread():
    assert len(VERTICAL.items) >= 130
    assert len(VERTICAL.pairs) >= 8
    assert len(load_corpus("starter", subset="control").items) >= 32
    loads = Counter((item.pair, item.load) for item in VERTICAL.items)
    assert all(loads[pair, load] >= 2 for pair in VERTICAL.pairs for load in LOADS)
    assert "model-written and model-labelled" in STARTER.credit


def test_only_the_general_side_states_the_pin_and_in_one_sentence():
    for item in VERTICAL.items:
        pin = VERTICAL.pairs[item.pair].pin(item.pin)
        assert item.scorable and pin == VERTICAL.pairs[item.pair].pins[0], item.id
        assert not states_pin(pin, item.a, expanded=True), item.id
        assert sum(states_pin(pin, part) for part in item.b.split(". ")) == 1, item.id


def test_every_load_has_its_evidence():
    for item in VERTICAL.items:
        assert item.load and item.reason, item.id
        assert bool(item.counterexample) == (item.load == "lb_truth"), item.id


def test_statements_are_distinct_and_their_latex_is_closed():
    statements = [text for item in STARTER.items for text in (item.a, item.b)]
    assert len(set(statements)) == len(statements)
    for item in STARTER.items:
        for text in (item.a, item.b, item.reason, item.counterexample):
            assert text.count("$") % 2 == 0 and text.count("{") == text.count("}"), item.id


def test_items_survive_json():
    for item in STARTER.items:
        assert Item.from_json(json.loads(json.dumps(item.to_json()))) == item


def test_subsets_have_one_name_however_they_are_typed():
    corpus = load_corpus("Starter", subset="Vector_Module, graph-matrix")
    assert corpus.name == "starter (graph-matrix, vector-module)"
    assert set(corpus.pairs) == {item.pair for item in corpus.items}
    assert set(corpus.pairs) == {"graph-matrix", "vector-module"}
    with pytest.raises(InputError, match='no subset "held-out"; it has abelian-group, all'):
        load_corpus("starter", subset="held-out")


def test_no_wording_is_shared_with_meld(shared):
    def runs(corpus):
        texts = [text for item in corpus.items for text in (item.a, item.b)]
        words = [re.sub(r"\$[^$]*\$", "$", text.lower()).split() for text in texts]
        return {" ".join(w[at : at + 11]) for w in words for at in range(len(w) - 10)}

    meld = load_corpus(next((shared / "meld").glob("*.json")), subset="all")
    assert runs(STARTER) & runs(meld) == set()
