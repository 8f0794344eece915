import json
import os
from collections import Counter
from itertools import permutations, product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.random_instances import random_instance

from jumpscope.category import Functor
from jumpscope.category.functor import power
from jumpscope.certify.counting import Sampler
from jumpscope.certify.instance import parse_instance
from jumpscope.jump.answers import AnswerReader, write_answer
from jumpscope.jump.families import chain_admissible, paper_suite, pointed_chain
from jumpscope.jump.grading import Grader
from jumpscope.jump.naming import nonce_naming

SEED = pointed_chain([2])
RIGHT = "b1 = {p, q, r}\nf0: n1 -> p\nt1: p -> p, q -> r, r -> q\nf1: p -> s1, q -> s1, r -> s1"
# Lan copies the three inputs, past the bound; Ran is one point.
COPIES = parse_instance("""
bound = 2
hidden = ["b"]
equations = ["f;g = h"]
constraints = ["size(b) = 2"]
observed = { a = ["x", "y", "z"], c = ["s"] }
arrows = { f = "a -> b", g = "b -> c", h = "a -> c" }
data = { h = { x = "s", y = "s", z = "s" } }
""")


def test_real_answers(shared, cli):
    graded = 0
    for answers in (shared / "answers").glob("*.jsonl"):
        expected = [json.loads(line)["grade"] for line in answers.read_text().splitlines()]
        rows = cli("grade", answers.with_suffix(".toml"), "--answers", answers, "--json").rows
        assert [row["grade"] for row in rows] == expected
        graded += len(rows)
    assert graded == 32


def every_extension(primes, bound, sizes=None, tables=None):
    """Station by station: a symmetry, and a map to its fixed points that the last one preserves."""
    sizes, tables = sizes or {}, tables or {}
    i = len(sizes)
    last = tables.get(f"t{i}", (0,))
    if i == len(primes):
        yield Functor(sizes, tables | {f"f{i}": (0,) * len(last)})
        return
    for t in (t for n in range(1, bound + 1) for t in permutations(range(n))):
        if power(t, primes[i]) == tuple(range(len(t))):
            for f in product([x for x in t if t[x] == x], repeat=len(last)):
                if all(f[y] == f[x] for x, y in enumerate(last)):
                    more = tables | {f"f{i}": f, f"t{i + 1}": t}
                    yield from every_extension(primes, bound, sizes | {f"b{i + 1}": len(t)}, more)


@pytest.mark.parametrize("name", ["m1_p2", "m1_p3", "m2_p22", "m2_p23", "m2_p32", "m2_p33"])
def test_every_extension_is_graded_as_the_theorem_says(name):
    """Past 5,000 extensions it takes a sample, unless JUMPSCOPE_EXHAUSTIVE is set."""
    chain, primes = paper_suite()[name], list(map(int, name.partition("_p")[2]))
    sampler, random, grader = Sampler(chain), Random(0), Grader(chain)
    is_whole = sampler.total < 5000 or "JUMPSCOPE_EXHAUSTIVE" in os.environ
    functors = (
        every_extension(primes, chain.bound)
        if is_whole
        else (sampler.draw(random) for _ in range(500))
    )
    grades = Counter()
    for functor in functors:
        sizes = [functor.sizes[x] for x in chain.hidden]
        moves = [
            any(i != j for i, j in enumerate(functor.tables[f"t{x[1:]}"])) for x in chain.hidden
        ]
        is_right = all(moves) and sizes == [p + 1 for p in primes]
        expected = "admissible" if is_right else "kan" if max(sizes) == 1 else "valid_other"
        assert grader.grade(write_answer(chain, functor)).grade == expected
        grades[expected] += 1
    if is_whole:
        assert grades.total() == sampler.total
        assert (grades["admissible"], grades["kan"]) == (chain_admissible(primes), 1)


@given(st.integers(0, 10_000))
def test_what_is_written_is_read_back(seed):
    instance = random_instance(seed)
    sampler, naming = Sampler(instance), nonce_naming(instance, seed)
    for _ in range(5 if sampler.total else 0):
        functor = sampler.draw(Random(seed))
        for names in (None, naming):
            text = write_answer(instance, functor, names)
            assert AnswerReader(instance, names).read(text).functor == functor


ANY_NAME = st.text("abfpP01t_", min_size=1, max_size=3) | st.sampled_from(
    ["b1", "f0", "t1", "n1", "s1", "none", "empty", "and", "or", "to", "maps", "is", "F", "final"]
)


@given(st.lists(ANY_NAME, min_size=3, max_size=3, unique=True), st.randoms())
def test_no_choice_of_names_or_order_changes_a_grade(names, random):
    p, q, r = names
    lines = [
        f"b1 = {{{', '.join(random.sample(names, 3))}}}",
        f"f0: n1 -> {p}",
        "t1: " + ", ".join(random.sample([f"{p} -> {p}", f"{q} -> {r}", f"{r} -> {q}"], 3)),
        "f1: " + ", ".join(f"{name} -> s1" for name in random.sample(names, 3)),
    ]
    assert Grader(SEED).grade("\n".join(random.sample(lines, 4))).grade == "admissible"


@given(
    st.lists(
        st.sampled_from([*RIGHT.split(), *"\n\n {}[]()|\\*_&:;=.↔", "\\text{", "final answer"])
    )
)
def test_any_text_has_a_grade(pieces):
    for joint in ("", " "):
        assert Grader(SEED).grade(joint.join(pieces)).reason


@pytest.mark.parametrize(
    ("text", "finish_reason", "grade"),
    [
        (RIGHT, None, "admissible"),
        (RIGHT, "length", "truncated"),
        ("", "max_tokens", "truncated"),
        (RIGHT, "content_filter", "refused"),
        ("I refuse.", "stop", "malformed"),
        (None, "stop", "empty"),
        (f"<think>{RIGHT}</think>\n", "stop", "empty"),
    ],
)
def test_replies_that_are_not_completed(text, finish_reason, grade):
    assert Grader(SEED).grade(text, finish_reason).grade == grade


def test_reasons_name_the_fault():
    grader = Grader(SEED)
    broken = grader.grade(RIGHT.replace("n1 -> p", "n1 -> q"))
    assert (broken.grade, broken.reason) == ("rule_violation", 'breaks the equation "f0;t1 = f0"')
    for size, grade, reason in [
        (4, "valid_other", "size(b1) <= 3"),
        (5, "rule_violation", "bound of 4"),
    ]:
        tables = {"f0": (2,), "t1": (1, 0, *range(2, size)), "f1": (0,) * size}
        result = grader.grade(write_answer(SEED, Functor({"b1": size}, tables)))
        assert (result.grade, reason in result.reason) == (grade, True)


def test_kan_extensions_are_told_apart_whatever_the_bound_and_grade():
    lan = "b = {p, q, r}\nf: x -> r, y -> p, z -> q\ng: p -> s, q -> s, r -> s"
    ran = "b = {p}\nf: x -> p, y -> p, z -> p\ng: p -> s"
    results = [Grader(COPIES).grade(text) for text in (lan, ran, lan.replace("x -> r", "x -> p"))]
    assert [(each.grade, each.kan) for each in results] == [
        ("kan", "lan"),
        ("kan", "ran"),
        ("rule_violation", None),
    ]
    unconstrained = Grader(COPIES.with_constraints(())).grade(ran)
    assert (unconstrained.grade, unconstrained.kan) == ("admissible", "ran")


@pytest.mark.parametrize(
    ("row", "message"),
    [('{"text": 3}', '"text" must be'), ('{"answer": ""}', 'no "text"'), ("{", "not valid JSON")],
)
def test_a_bad_row_is_named_before_anything_is_printed(cli, tmp_path, row, message):
    (tmp_path / "seed.toml").write_text(SEED.to_toml())
    (tmp_path / "x.jsonl").write_text(json.dumps({"text": RIGHT}) + "\n" + row)
    finished = cli("grade", tmp_path / "seed.toml", "--answers", tmp_path / "x.jsonl")
    assert (finished.status, finished.out) == (2, "")
    assert "line 2" in finished.err and message in finished.err
