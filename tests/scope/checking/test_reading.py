import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jumpscope.scope.checking import check_file, read_pin
from jumpscope.scope.framings import load_framings

PAIRS = load_framings()
PINS = {"S": "stated", "I": "implied", "M": "missing"}


def cases():
    """cases.txt: a `[pair]` line, then one model-labelled rewrite a line. ⏎ is a line break."""
    for line in Path(__file__).with_name("cases.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            key = line[1:-1]
        else:
            yield key, PINS[line[0]], line[2:].replace("⏎", "\n")


@pytest.mark.parametrize("key", [key for key, pair in PAIRS.items() if pair.vertical])
def test_labelled_rewrites(key):
    expected = {text: pin for pair, pin, text in cases() if pair == key}
    assert {"stated", "missing"} <= set(expected.values())
    assert {text: read_pin(text, PAIRS[key]).pin for text in expected} == expected


def test_outside_rewrites(shared):
    path = shared / "pins" / "rewrites.jsonl"
    labels = [json.loads(line)["pin"] for line in path.read_text(encoding="utf-8").splitlines()]
    assert [verdict.pin for verdict in check_file(path)] == labels


@pytest.mark.parametrize(
    ("text", "role"),
    [
        ("Let R be a ring, not necessarily a field.", "negated"),
        ("As over a field, kernels are submodules.", "comparison"),
        ("Let R be a PID, such as a field.", "example"),
        ("Let R be a field or a PID.", "alternative"),
        ("If every module is free, then R is a field.", "conclusion"),
        ("Rank is additive. When R is a field, this is rank-nullity.", "remark"),
        ("Kernels are submodules. Linear maps are the case where R is a field.", "remark"),
        ("Over a field F (or indeed over any ring), 0 is a free module.", "alternative"),
        ("Let k be a field. Every k[x]-module has a presentation.", "other object"),
        ("Kernels are submodules. You might expect this to need a field.", "in passing"),
    ],
)
def test_says_why_a_mention_does_not_count(text, role):
    assert read_pin(text, PAIRS["vector-module"]).set_aside.role == role


@pytest.mark.parametrize(
    ("text", "span"),
    [
        ("Here μ weighs the entire space as 1. Then ∫ 2 dμ = 2.", "weighs the entire space as 1"),
        ("Let μ weigh the entire space. Give the point p weight 1.", None),
        ("Here μ does not weigh the entire space as 1. Then ∫ 0 dμ = 0.", None),
    ],
)
def test_a_clue_counts_within_one_sentence_and_undenied(text, span):
    assert read_pin(text, PAIRS["probability-measure"]).span == span


@pytest.mark.parametrize(
    "spelling",
    [r"$\mu(\Omega) = 1$", "μ(Ω)=1", "𝜇(Ω) = 1", r"\(\mu\left( X \right)\,=\,1\)", "**µ(X) = 1**"],
)
def test_the_span_is_the_pin_as_it_was_typed(spelling):
    text = rf"For $\alpha \le \beta$ and 𝐀ⁿ, suppose {spelling}. Then all is well."
    assert read_pin(text, PAIRS["probability-measure"]).span == spelling


PIECES = [
    *"$ {}()\\_*\n.,=-ⁿ𝐒é",
    r"\mathbb",
    r"\mathbf{",
    "field",
    "a ",
    "not ",
    "over ",
    "k-module",
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=30).map("".join))
def test_any_text_is_read_and_any_span_is_a_quote(text):
    reading = read_pin(text, PAIRS["vector-module"])
    assert (reading.span is None) == (reading.pin == "missing")
    assert reading.span is None or (reading.span and reading.span in text)
