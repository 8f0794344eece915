import pytest

from jumpscope.scope.checking import read_pin
from jumpscope.scope.corpora import load_corpus
from jumpscope.scope.mechanical import RULES
from jumpscope.scope.translating.faults import find_faults


def untranslated(corpus, rewrite):
    """The tasks whose rewrite, a function of (source, twin, pair, forward), is found so."""
    found = []
    for item in corpus.items:
        pair = corpus.pairs[item.pair]
        for forward, (source, twin) in {True: (item.a, item.b), False: (item.b, item.a)}.items():
            text = rewrite(source, twin, pair, forward)
            reading = read_pin(text, pair) if pair.vertical else None
            if "untranslated" in find_faults(source, text, pair, forward, reading):
                found.append((item.id, forward))
    return found


def test_the_starter_corpus_translates_itself():
    assert untranslated(load_corpus(), lambda source, twin, *_: twin) == []


@pytest.mark.parametrize("rule", ["copy", "pinned"])
def test_no_copy_is_a_translation(rule):
    corpus = load_corpus()
    found = untranslated(corpus, lambda source, _, *way: RULES[rule](source, *way))
    assert len(found) == 2 * len(corpus.items)
