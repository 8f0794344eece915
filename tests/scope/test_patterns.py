import json

import pytest

from jumpscope.scope.framings import load_framings
from jumpscope.scope.patterns import derive_pin, exclusion, pin_span, states_pin

PAIRS = load_framings()
NEITHER, EXPANDED_ONLY, BOTH = (False, False), (False, True), (True, True)


@pytest.mark.parametrize(
    ("pair", "text", "expected"),
    [
        ("vector-module", "Let $R$ be a Field.", BOTH),
        ("vector-module", "R is not necessarily a field", BOTH),  # the paper's pattern over-fires
        ("vector-module", "over fields and subfields", NEITHER),
        ("vector-module", "R is a commutative division ring", EXPANDED_ONLY),
        ("probability-measure", "a Normalised measure", BOTH),
        ("probability-measure", "a normalized measure", BOTH),
        ("probability-measure", "of total mass one", BOTH),
        ("probability-measure", "of total measure 1", BOTH),
        ("probability-measure", "a probability space", BOTH),
        ("probability-measure", "of total mass $1$", EXPANDED_ONLY),
        ("probability-measure", r"$\mathbb{P}(\Omega) = 1$", EXPANDED_ONLY),
        ("probability-measure", "P(Ω)=1", EXPANDED_ONLY),
        ("probability-measure", r"$\mu(X) = 1$, with probability one", NEITHER),
        ("set-category", r"In $\mathbf{Set}$", BOTH),
        ("set-category", r"In \textbf{Set}", BOTH),
        ("set-category", r"Set $x = 0$ in a \textbf{set} of sets", NEITHER),
        ("set-category", "In the category of sets", EXPANDED_ONLY),
        ("normed-metric", "d is induced by a norm", BOTH),
        ("normed-metric", r"$d(x, y) = \|x - y\|$", EXPANDED_ONLY),
        ("normed-metric", "in a normed space", NEITHER),
        ("real-complex", r"with $\operatorname{Im}(z) = 0$", BOTH),
        ("real-complex", r"$z = \bar{z}$", EXPANDED_ONLY),
        ("real-complex", "x and y are real numbers; the real part of z", NEITHER),
        ("abelian-group", "G is Abelian", BOTH),
        ("abelian-group", "$gh = hg$ always", EXPANDED_ONLY),
        ("abelian-group", "a non-abelian group", NEITHER),
        ("metric-topological", "a metrizable space", BOTH),
        ("metric-topological", "with its metric topology", EXPANDED_ONLY),
        ("metric-topological", "in a metric space", NEITHER),
        ("hilbert-banach", "the parallelogram law holds", BOTH),
        ("hilbert-banach", "X is a Hilbert space", EXPANDED_ONLY),
        ("hilbert-banach", "Let H be a Hilbert space", NEITHER),
    ],
)
def test_what_each_pattern_matches(pair, text, expected):
    pin = PAIRS[pair].pins[0]
    assert (states_pin(pin, text), states_pin(pin, text, expanded=True)) == expected


def test_only_the_papers_four_pins_are_frozen():
    frozen = {pin.name for pair in PAIRS.values() for pin in pair.pins if pin.frozen}
    assert frozen == {"R is a field", "total mass one", "finite", "in Set"}


def test_the_span_is_the_texts_own():
    assert pin_span(PAIRS["vector-module"].pins[0], "over a FIELD k") == "FIELD"


def test_the_pairs_own_hypothesis_comes_before_a_weaker_pin():
    pair = PAIRS["probability-measure"]
    assert derive_pin(pair, "a finite measure of total mass one").name == "total mass one"
    assert derive_pin(pair, r"a $\sigma$-finite measure").name == "finite"
    assert derive_pin(pair, "of total\xa0mass\none").name == "total mass one"
    assert derive_pin(pair, "finitely many sets") is None


def test_exclusions():
    pin = PAIRS["vector-module"].pins[0]
    assert exclusion(None, "V is a vector space") == "no pin"
    assert exclusion(pin, "V is a vector space over a field") == "pin in the concrete side"
    assert exclusion(pin, "V is a vector space") == ""


def test_the_frozen_patterns_find_about_half_of_the_stated_pins(shared):
    found = []
    for line in (shared / "pins" / "rewrites.jsonl").read_text(encoding="utf-8").splitlines():
        row = json.loads(line)
        pair, forward = PAIRS.find(row["source_framing"], row["target_framing"])
        assert forward
        found.append((states_pin(pair.pins[0], row["rewrite"]), row["pin"] == "stated"))
    right = found.count((True, True))
    assert right / sum(matched for matched, _ in found) == pytest.approx(0.73, abs=0.02)
    assert right / sum(stated for _, stated in found) == pytest.approx(0.52, abs=0.02)
