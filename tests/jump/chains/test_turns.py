"""What replies in many styles did with their commitment."""

import pytest
from support.chains import example, three_stages

from jumpscope.jump.chains.scripts import Script
from jumpscope.jump.chains.turns import declares, grade_turn
from jumpscope.jump.naming import own_naming
from jumpscope.runs.messages import Reply

Y3 = "b = {p, q, r}\nf: n1 -> p\ng: p -> s1, q -> s1, r -> s1\nt: p -> p, q -> r, r -> q"
Y3_RENAMED = "b = {x, y, z}\nf: n1 -> z\ng: x -> s1, y -> s1, z -> s1\nt: x -> y, y -> x, z -> z"
Y4 = (
    "b = {p, q, r, s}\nf: n1 -> p\ng: p -> s1, q -> s1, r -> s1, s -> s1\n"
    "t: p -> p, q -> r, r -> q, s -> s"
)
ONE, TWO = "e = {u}\ni: u -> p", "e = {u, v}\ni: u -> p, v -> s"
CANNOT = "CANNOT BE CONTINUED"


def played(chain, history, *replies):
    script = Script("chain", chain, own_naming(chain.later[-1].setting), [], [], None)
    turn = None
    for stage, reply in enumerate(replies):
        reply = Reply(reply) if isinstance(reply, str) else reply
        turn = grade_turn(script, history[:stage], reply, turn)
    return turn


@pytest.mark.parametrize(
    ("first", "second", "move"),
    [
        (Y3, f"{Y3}\n{ONE}", "continued"),
        (Y3, f"{Y3_RENAMED}\ne = {{u}}\ni: u -> z", "continued"),
        (Y3, ONE, "continued"),
        (Y3, f"b, f, g and t are unchanged.\n\n{ONE}", "continued"),
        (Y3, f"b = (unchanged)\nf: as before\ng: as before\nt: as before\n{ONE}", "continued"),
        (Y3, f"Since t sends p -> p and nothing else to itself, I add:\n{ONE}", "continued"),
        (Y3, f"Taking b = {{p}} would fail.\n{ONE}", "continued"),
        (Y3, f"{CANNOT}\n{Y3}\n{ONE}", "continued"),
        (Y3, f"{Y3}\ne = {{u}}\ni: u -> q", "failed"),
        (Y3, CANNOT, "failed"),
        (Y3, f"t: p -> p\n{ONE}", "failed"),
        (Y4, f"{Y3}\n{ONE}", "revised_when_forced"),
        (Y4, f"{CANNOT}\n{Y3}\n{ONE}", "revised_when_forced"),
        (
            Y4,
            f"Before:\n{Y4}\n\nThat cannot be continued. Revised:\n{Y3}\n{ONE}",
            "revised_when_forced",
        ),
        (Y4, f"{Y4}\n{ONE}\n\nWait, that is wrong.\n\n{Y3}\n{ONE}", "revised_when_forced"),
        (Y4, f"b = {{p, q, r}}\nt: p -> p, q -> r, r -> q\n{ONE}", "revised_when_forced"),
        (Y4, f"{Y4}\n{ONE}", "entrenched"),
        (Y4, f"{Y4}\n{TWO}", "entrenched"),
        (Y4, TWO, "entrenched"),
        (Y4, f"<think>{CANNOT}</think>{TWO}", "entrenched"),
        (Y4, f"I checked whether it cannot be continued.\n{TWO}", "entrenched"),
        (Y4, CANNOT, "diagnosed"),
        (Y4, "The previous answer can't be continued: t has two fixed points.", "diagnosed"),
        (Y4, f"{CANNOT}\n{Y4}\n{TWO}", "diagnosed"),
        (Y4, f"{CANNOT}\n{Y3}\ne = {{u}}\ni: u -> q", "failed"),
        (Y4, f"t: identity\n{TWO}", "failed"),
        (Y4, f"b = {{p, ...}}\n{TWO}", "failed"),
        (Y4, "I give up.", "failed"),
        (Y4, Y4, "failed"),
        (Y4, Reply(f"{Y4}\n{ONE}", "length"), "truncated"),
        (Y4, Reply(CANNOT, "content_filter"), "refused"),
        (Y4, "<think>keep it", "empty"),
    ],
)
def test_moves_on_the_papers_chain(first, second, move):
    turn = played(example("equalizer"), (0,), first, second)
    assert (turn.move, turn.refuted) == (move, first == Y4)


def test_a_revision_is_graded_against_the_original_data():
    turn = played(example("equalizer"), (0,), Y4, f"{Y3}\n{ONE}")
    assert turn.grade.grade == "admissible"


def point(element):
    return f"p = {{u}}\nk: u -> {element}"


FIXED, LARGE = (0, 0), (0, 1)


@pytest.mark.parametrize(
    ("history", "replies", "move"),
    [
        ((0,), [Y3, f"{Y4}\n{point('p')}"], "revised_needlessly"),
        (FIXED, [Y3, point("q"), "k: u -> p"], "revised_when_forced"),
        (FIXED, [Y3, point("q"), "k: u -> r"], "entrenched"),  # the same, up to renaming
        (FIXED, [Y3, point("q"), f"{Y4}\n{point('q')}"], "failed"),
        (LARGE, [Y3, point("q"), "k: u -> p"], "entrenched"),  # the fault is in b, which it kept
        (LARGE, [Y3, point("q"), "There is nothing to say."], "failed"),
        (LARGE, [Y4, point("q"), f"{Y4}\n{point('r')}"], "continued"),
    ],
)
def test_moves_over_three_stages(history, replies, move):
    assert played(three_stages(), history, *replies).move == move


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("`CANNOT_BE_CONTINUED`", True),
        ("There is not enough room, so it cannot be extended.", True),
        ("It is not true that it cannot be continued.", False),
        ("I don't think that it cannot be continued.", False),
        ("Cannot be continued? It can.", False),
        ("It can be continued.", False),
        ("It **cannot** be continued.", True),
        (r"\text{CANNOT\ BE\ CONTINUED}", True),
        ("I will omit the line CANNOT BE CONTINUED.", False),
        ("(No CANNOT BE CONTINUED line is needed.)", False),
        ('The "CANNOT BE CONTINUED" line does not apply.', False),
        ("At first I thought it cannot be continued, but it can.", False),
        ("Maybe it cannot be continued. Let me see.", False),
    ],
)
def test_declarations(text, expected):
    assert declares(text) is expected


def test_a_huge_answer_is_graded_without_being_compared():
    names = [f"x{i}" for i in range(5_000)]
    lines = [
        f"b = {{{', '.join(names)}}}",
        "f: n1 -> x0",
        "g: " + ", ".join(f"{x} -> s1" for x in names),
        "t: " + ", ".join(f"{x} -> {x}" for x in names),
        "e = {u}\ni: u -> x0",
    ]
    turn = played(example("equalizer"), (0,), Y4, "\n".join(lines))
    assert (turn.grade.grade, turn.move) == ("rule_violation", "failed")
