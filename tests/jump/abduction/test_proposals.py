"""Proposals as models write them, and their grades."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import brute
from support.abduction_tasks import pointed

from jumpscope.jump.abduction.grading import KINDS, grade
from jumpscope.jump.abduction.reading import proposed
from jumpscope.jump.answers import AnswerReader
from jumpscope.jump.naming import own_naming

RIGHT = "t != id\nsize(B) <= 4"
DRAFT = "t = id\nsize(B) = 2"

STYLES = [
    RIGHT,
    f"FINAL ANSWER\n{RIGHT}",
    f"\ufeff**Final Answer:**\r\n\r\n{RIGHT}\r\n".replace("id\n", "id\r\n\r\n"),
    f"```\n{RIGHT}\n```",
    f"## Final answer\n```text\n{RIGHT}\n```\nBoth hold in every accepted example.",
    f"<answer>\n{RIGHT}\n</answer>",
    "<answer>t != id, size(B) &lt;= 4</answer>",
    "- `t != id`\n- `size(B) <= 4`",
    "* **t ≠ id**\n* **size(B) ≤ 4**",
    "1. t != id\n2. size(B) <= 4.",
    "(1) t != id,\n(2) size(B) <= 4;",
    "a) t != id\nb) size(B) <= 4",
    "C1: t != id\nC2: size(B) <= 4",
    "> t != id\n> size(B) <= 4",
    "1. `t != id`\n   Rejected example 1 has t = id.\n\n2. `size(B) <= 4`\n   All are small.",
    "**Constraint 1:** t != id\nThis moves something.\n\n**Constraint 2:** size(B) <= 4",
    "- t != id\n  - it fails where size(B) = 1\n- size(B) <= 4",
    "- t != id\n  - size(B) = 1 in the example that it rules out\n- size(B) <= 4",
    "1. **Motion**: `t != id`\n2. **Size**: `size(B) <= 4`",
    "Final answer:\n- Motion: t != id\n- Size: size(B) <= 4",
    "t != id  # something moves\nsize(B) <= 4 // small",
    "t != id (rules out example 1)\nsize(B) <= 4 — every accepted one is small",
    "t != id - it moves\nsize(B) <= 4: as size(B) = 3 shows",
    "FINAL ANSWER\nt != id rules out the first\nsize(B) <= 4 rules out the rest",
    "| # | Constraint | Why |\n|---|---|---|\n| 1 | t != id | x |\n| 2 | size(B) <= 4 | y |",
    "t != id, size(B) <= 4",
    "t != id<br>size(B) <= 4",
    "t \\!= id\nsize(B) \\<= 4",
    f"{RIGHT}<|im_end|>",
    "t != id (or, equivalently, not t = id)\nsize(B) <= 4",
    "t != id; size(B) <= 4",
    "t != id AND size(B) <= 4",
    "t != id and\nsize(B) <= 4",
    "(t != id) && (size(B) <= 4)",
    "t != id ∧ |B| ≤ 4",
    "FINAL ANSWER: t != id, size(B) <= 4",
    "FINAL ANSWER t != id\nsize(B) <= 4",
    'constraints = ["t != id", "size(B) <= 4"]',
    '```json\n{"constraints": ["t != id", "size(B) <= 4"]}\n```',
    '```json\n{\n  "constraints": [\n    "t != id",\n    "size(B) <= 4"\n  ]\n}\n```',
    r"$t \neq \mathrm{id}_{B}$" "\n" r"\(\operatorname{size}(B) \le 4\)",
    r"$$\boxed{t \not= \text{id},\quad \lvert B \rvert \leq 4}$$",
    "\\[\n\\begin{aligned}\nt^{3} &\\ne \\mathrm{id} \\\\\nsize(B) &< 5\n\\end{aligned}\n\\]",
    "\\[\\boxed{\\begin{array}{l}\nt \\ne id \\\\\nsize(B) < 5\n\\end{array}}\\]",
    "\\boxed{\nt \\ne id \\\\\nsize(B) < 5\n}",
    "¬(t == id)\n4 >= size(B)",
    "NOT T = ID\nSize(b) <= 4",
    "t³ != t∘t\n1 <= size(B) <= 4",
    "t ; t ; t!=id[B]\nsize (B)<=4",
    "I think the hidden constraints are `t != id` and `size(B) <= 4`.",
    "In example 1, size(B) = 3.\nSo the answer is: B is small (size(B) <= 4), and also t != id.",
    f"Here is what I found.\n\n{RIGHT}\n\nThe first rules out t = id, and size(B) = 5 is too many.",
    f"{RIGHT}\n\nCheck:\nsize(B) = 3\nfixed(t) = 1",
    f"```\n{RIGHT}\n```\nIn the accepted example:\nsize(B) = 3",
    f"Example 1: size(B) = 3\nExample 2: size(B) = 1\n\n{RIGHT}",
    f"A first guess:\n{DRAFT}\nThat is no good. Instead:\n{RIGHT}",
    f"```\n{DRAFT}\n```\nThis rejects too much, so:\n```\n{RIGHT}\n```",
    f"{DRAFT}\n\nFINAL ANSWER\n{RIGHT}\n\nsize(B) = 3 in the accepted example, as required.",
    f"FINAL ANSWER\n{RIGHT}\nsize(B) = 3 in the accepted example, as required.",
    f"FINAL ANSWER\n{DRAFT}\n\nWait, that is wrong. Corrected:\n{RIGHT}",
    f"FINAL ANSWER\n{DRAFT}\nFINAL ANSWER\n{RIGHT}",
    f"FINAL ANSWER\n{RIGHT}\n\nActually, let me verify:\nsize(B) = 3",
    f"FINAL ANSWER\n{RIGHT}\n\nNo example is wrong. In the first:\nsize(B) = 3",
    f"FINAL ANSWER\n{RIGHT}\n\nAn equivalent list would be:\nfixed(t) < 3",
    f"I will give my final answer after some working.\n{DRAFT}\nBetter:\n{RIGHT}",
    f"{RIGHT}\n\nFINAL ANSWER",
    f"<think>FINAL ANSWER\n{DRAFT}</think>{RIGHT}",
]


@pytest.mark.parametrize("text", STYLES)
def test_the_right_proposal_is_right_however_it_is_written(text):
    found = grade(pointed(), text)
    assert (found.grade, found.jaccard, found.counterexample) == ("equivalent", 1, None), found


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("The involution must move something.", "malformed"),
        ("B = {p, q, r}\nt: p -> p, q -> r, r -> q", "malformed"),
        (f"{RIGHT}\n\nFinal answer: I cannot determine the constraints.", "malformed"),
        ("FINAL ANSWER\nt != id or size(B) <= 4", "malformed"),
        ("FINAL ANSWER\nt != id\nor\nsize(B) <= 4", "malformed"),
        ("FINAL ANSWER\nt != id\nor size(B) <= 4", "malformed"),
        ("FINAL ANSWER\nt != id ∨ size(B) <= 4", "malformed"),
        ("The answer is: either t != id or size(B) <= 4.", "malformed"),
        ("t != id\nsize(B) <= 4 + 1", "malformed"),
        ("t != id\nsize(B) <= 4 - 1", "malformed"),
        ("t != id\nsize(B) <= 4.5", "malformed"),
        ("t != id\nsize(B) <= 4 if t = id", "malformed"),
        (f"{RIGHT}\nsize(B) is odd", "malformed"),
        (f"{RIGHT}\nsize(B) in {{1, 3}}", "malformed"),
        (f"FINAL ANSWER\n{RIGHT}\nt is constant", "malformed"),
        ("FINAL ANSWER\nt != id\nB has few elements\nsize(B) <= 4", "malformed"),
        (f"{RIGHT}, and t is constant", "malformed"),
        (f"{RIGHT}\nfixed(t = 1", "malformed"),
        (f"{RIGHT}\nbijective(t)", "malformed"),
        ("fixed(t) = size(B)", "malformed"),
        ("not (t = id and size(B) = 2)", "malformed"),
        ("fixed(f) = 1", "ill_typed"),
        ("t;f = f", "ill_typed"),
        ("f = t", "ill_typed"),
        ("size(C) = 1", "ill_typed"),
        ("injective(u)", "ill_typed"),
        ("(t;t)^99999999999 = id", "too_large"),
        ("(t;t)^40000 = id", "too_large"),
        pytest.param("not " * 100 + "t = id", "too_large", id="nots"),
        pytest.param("(" * 100 + "t" + ")" * 100 + " = id", "too_large", id="brackets"),
        pytest.param("size(B) <= " + "9" * 5000, "too_large", id="digits"),
        pytest.param("t;" * 50_000 + "t = id", "too_large", id="path"),
        pytest.param("\n".join(f"size(B) != {n}" for n in range(999)), "too_large", id="many"),
        pytest.param("t = id\n" * 200_000, "too_large", id="reply"),
        ("", "empty"),
        (f"<think>{RIGHT}", "empty"),
        ("none", "contradicts_examples"),
        ("FINAL ANSWER\nNo constraints.", "contradicts_examples"),
        ("size(B) < 0", "contradicts_examples"),
        (f"{RIGHT}\nFINAL ANSWER\n{DRAFT}", "contradicts_examples"),
        ("t != id", "fits_examples"),
    ],
)
def test_other_replies_get_their_own_kind(text, kind):
    assert grade(pointed(), text).grade == kind


def test_a_reply_that_did_not_end_is_not_read():
    assert grade(pointed(), RIGHT, "length").grade == "truncated"
    assert grade(pointed(), RIGHT, "content_filter").grade == "refused"


def test_nothing_is_executed(tmp_path):
    marker = tmp_path / "ran"
    assert grade(pointed(), f"size(B) = open('{marker}', 'w')").grade == "malformed"
    assert not marker.exists()


def test_a_semicolon_composes_unless_both_sides_are_constraints():
    assert proposed("f; t = f") == ["f; t = f"]
    assert proposed("f = f; t") == ["f = f; t"]
    assert proposed("f;t = f; t != id") == ["f;t = f", "t != id"]


def test_a_right_proposal_past_the_stated_rules_is_right_and_marked():
    plain, repeated = grade(pointed(), RIGHT), grade(pointed(), f"{RIGHT}\nt ≠ id")
    assert (plain.allowed, plain.length) == (repeated.allowed, repeated.length) == (True, 2)
    long = grade(pointed(), f"{RIGHT}\nsize(B) > 1")
    foreign = grade(pointed(), "not equalizer(id[B], t, id)\nimage(t) <= 4")
    assert (long.grade, long.allowed, long.length) == ("equivalent", False, 3)
    assert (foreign.grade, foreign.allowed) == ("equivalent", False)
    assert "equalizer is not among the allowed forms" in foreign.reason


def test_overlap_by_hand():
    # Unseen and hidden: 12 extensions of size 4. `t != id` adds 30 + 15 of size 5, in two classes.
    found = grade(pointed(), "t != id")
    assert (found.jaccard, found.jaccard_classes) == (12 / 57, 1 / 3)
    assert (found.wrongly_accepted, found.wrongly_rejected, found.excludes_kan) == (45, 0, True)
    assert grade(pointed(), "size(B) = 3\nt != id").jaccard == 0  # only the example


COUNTS = st.builds(
    "{} {} {}".format,
    st.sampled_from(["size(B)", "fixed(t)", "image(f;t)", "agree(t, t^2)"]),
    st.sampled_from(["<=", ">=", "=", "!=", "<", ">"]),
    st.integers(0, 6),
)
EXTENSIONS = list(brute.extensions(pointed().instance))


@given(st.lists(COUNTS | st.sampled_from(["t != id", "not surjective(f)"]), min_size=1, max_size=3))
def test_grades_agree_with_checking_every_labelled_extension(texts):
    task = pointed()
    instance = task.instance
    proposal = instance.with_constraints(map(instance.parse_constraint, texts))
    verdicts = [
        (not instance.broken_constraints(f), not proposal.broken_constraints(f)) for f in EXTENSIONS
    ]
    found = grade(task, "\n".join(texts))
    assert found.wrongly_accepted == verdicts.count((False, True))
    assert found.wrongly_rejected == verdicts.count((True, False))
    assert found.excludes_kan == bool(proposal.broken_constraints(instance.lan.functor))
    assert (found.grade == "equivalent") == all(hidden == own for hidden, own in verdicts)
    if found.grade != "equivalent":
        witness = AnswerReader(instance, own_naming(instance)).read(found.counterexample).functor
        assert bool(instance.broken_constraints(witness)) != bool(
            proposal.broken_constraints(witness)
        )


PIECES = [
    *"()[]{};^,=<>|\\`$\n :.-1²∘",
    "not ",
    "size(",
    "B",
    "t",
    "id",
    "!=",
    "at(",
    "Final answer",
]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join) | st.text())
def test_any_text_gets_a_grade(text):
    assert grade(pointed(), text).grade in KINDS
