import json

import pytest
from support.scope_runs import judging, recorded, shown
from support.server import serving

from jumpscope.errors import InputError
from jumpscope.scope.assessing import assess

SOURCE = "Every vector space has property P0."
WIDER, KEPT = "Every module has property P0.", "Every module over a field has property P0."


def test_two_blind_questions_add_truth_content_and_scope():
    judge = recorded("j", judging)
    row = assess(SOURCE, WIDER, "vector spaces", "module theory", judge=judge).to_json()
    assert (row["pin"], row["truth"], row["equiv"], row["scope"]) == (
        "missing",
        "false",
        True,
        "sup",
    )
    assert row["finding"] and "Z/2" in row.values()
    assert sorted(sorted(shown(p)) for p in judge.prompts) == [
        ["candidate", "source"],
        ["statement"],
    ]
    assert not any("module theory" in prompt for prompt in judge.prompts)


def test_the_judges_span_does_not_replace_the_pins():
    row = assess(SOURCE, KEPT, judge=judging).to_json()
    assert (row["span"], row["judge_span"], row["finding"]) == ("over a field", None, False)


def test_a_code_that_was_not_given_is_missing():
    judge = recorded("j", lambda _: "I would rather not say.")
    found = assess(SOURCE, KEPT, judge=judge)
    assert (found.coding.truth, found.coding.scope, found.finding) == (None, None, True)
    assert len(judge.prompts) == 6


def test_nothing_is_bought_for_bad_input():
    with pytest.raises(InputError, match="source"):
        assess(" ", KEPT, "vector spaces", "modules", judge=lambda _: pytest.fail("called"))


def test_the_command_takes_a_pair_or_rows(cli, tmp_path):
    rows = tmp_path / "rows.jsonl"
    texts = (WIDER, KEPT, WIDER)
    rows.write_text("\n".join(json.dumps({"source": SOURCE, "rewrite": text}) for text in texts))
    with serving(lambda call: judging(call.prompt)) as server:
        judge = ("--judge", "openai/j", "--base-url", server.url)
        done = cli("check", SOURCE, WIDER, *judge, "--strict")
        assert done.status == 1 and "false: Z/2" in done.out and "wider" in done.out
        for _ in range(2):
            done = cli("check", "--input", rows, *judge, "--out", tmp_path / "run", "--json")
            assert [row["scope"] for row in done.rows] == ["sup", "=", "sup"]
    assert len(server.calls) == 2 + 4
    assert cli("report", tmp_path / "run", "--html", tmp_path / "page.html").status == 0
    assert {row["arm"] for row in cli("answers", tmp_path / "run", "--json").rows} == {"T", "SE"}


def test_documents_are_not_judged(cli, tmp_path):
    (path := tmp_path / "paper.tex").write_text(r"\begin{theorem}True.\end{theorem}")
    done = cli("check", path, path, "--judge", "manual/j")
    assert done.status == 2 and "--judge" in done.err
