import json
import re

import pytest
from support.scope_runs import (
    counts,
    metric,
    number_in,
    recorded,
    report_on,
    row,
    shown,
    write_corpus,
)

from jumpscope.folders import read_answers, run
from jumpscope.runs.messages import Reply
from jumpscope.runs.runner import run_plan
from jumpscope.scope.roundtrip.experiment import plan


@pytest.fixture
def corpus(tmp_path):
    return write_corpus(tmp_path / "corpus.jsonl", 6, 0)


def hop_of(prompt):
    return prompt.split("Source statement: ")[1].split("\n")[0].count("!") + 1


def scripted(faults):
    """A faithful rewriter that counts hops in marks, and has a fault at some (item, hop)."""

    def reply(prompt):
        n, hop = number_in(prompt), hop_of(prompt)
        fault = faults.get((n, hop))
        general = "Target framing: module theory" in prompt and fault != "framing"
        noun = "every module" if general else "Every vector space"
        field = "Over a field, " * (general and fault != "pin")
        text = f"{field}{noun} has {'dual ' * (fault == 'referent')}property P{n}.{'!' * hop}"
        return Reply(text, "length" if fault == "cut" else "stop")

    return recorded("m", reply)


def judge(prompt):
    texts = shown(prompt)
    if "codes" in texts:
        return '{"errors": ["referent"]}'
    same = "dual" not in texts["candidate"]
    return json.dumps({"scope": "=", "e1": same, "e2": same, "span": None})


def by_hop(report, lost, chain="round-trip", start="a"):
    line = row(report, "by_hop", Lost=lost, Chain=chain, From=start)
    return [counts(line[key]) for key in line if key.startswith("By hop")]


def test_each_hop_rewrites_the_last_reply(corpus, tmp_path):
    model = scripted({})
    run_plan(plan(corpus, limit=1, hops=3), tmp_path / "run", model)
    ways = [(hop_of(p), *re.findall(r"framing: (\w)", p)) for p in model.prompts]
    assert sorted(ways) == [(hop, a, b) for hop in (1, 2, 3) for a in "mv" for b in "mv"]
    run_plan(plan(corpus, limit=1, hops=3), tmp_path / "run", model)
    assert len(model.prompts) == 12


def test_the_hop_of_each_loss_is_found(corpus, tmp_path):
    faults = {(0, 1): "pin", (1, 3): "pin", (2, 2): "referent", (3, 3): "framing", (4, 2): "cut"}
    judging = recorded("j", judge)
    result = run(plan(corpus, limit=6), tmp_path / "run", scripted(faults), judging)
    report = report_on(tmp_path / "run")
    assert by_hop(report, "pin") == [(1, 6), (1, 5), (3, 5), (3, 5)]
    assert by_hop(report, "pin", start="b") == [(None, 0), (0, 5), (0, 5), (0, 5)]
    assert by_hop(report, "referent") == [(0, 6), (1, 5), (1, 5), (1, 5)]
    assert by_hop(report, "framing", "identity", "b") == [(0, 6), (0, 5), (1, 5), (1, 5)]
    assert metric(report, "pin_lost")["lost"] == {"truncated": 2}
    assert counts(metric(report, "referent_lost")) == (2, 10)
    hops = [a for a in read_answers(tmp_path / "run") if a["arm"] == "A-round-trip-a"]
    firsts = {a["item"]: a["pin_lost_at"] for a in hops}
    assert firsts == {"v0": 1, "v1": 3, "v2": None, "v3": 3, "v4": None, "v5": None}
    assert "at hop 3" in result.page.read_text()
    assert all("!" not in shown(prompt)["source"] for prompt in judging.prompts)


def test_plain_wording_keeps_the_framing_and_relaxing_loses_it(tmp_path):
    """The starter corpus opens its general sides with "Let", which misleads C_auto alone."""
    replies = {
        "plain": "Every submodule of a module is a direct summand.",
        "relaxed": "Over a field k, every subspace U of a k-vector space V is a direct summand.",
    }
    models = [recorded(name, lambda _, text=text: text) for name, text in replies.items()]
    run_plan(plan(subset="vector-module", chains="identity", hops=1), tmp_path, models)
    report = report_on(tmp_path)
    lines = (row(report, "by_hop", Model=m.model, From="b", Lost="framing") for m in models)
    assert [counts(line["By hop 1"]) for line in lines] == [(0, 2), (2, 2)]


def test_a_code_that_was_not_given_is_no_loss_and_no_success(corpus, tmp_path):
    run_plan(plan(corpus, hops=1), tmp_path / "run", "baseline/gold", recorded("j", lambda _: "?"))
    referent = metric(report_on(tmp_path / "run"), "referent_lost")
    assert (referent["value"], referent["lost"]) == (None, {"uncoded": 4})


def test_guarded_hops_are_repaired(corpus, tmp_path):
    careless, careful = scripted({(0, 1): "pin"}).function, scripted({}).function
    model = recorded("m", lambda p: (careful if "earlier attempt" in p else careless)(p))
    run_plan(plan(corpus, limit=1, conditions="guarded,A", hops=2), tmp_path / "run", model)
    report = report_on(tmp_path / "run")
    lines = [row(report, "by_hop", Condition=c, Lost="pin", From="a") for c in ("guarded", "A")]
    assert [counts(line["By hop 2"]) for line in lines] == [(0, 1), (1, 1)]


def test_the_baselines_mark_the_ends(cli, tmp_path):
    models = ("--model", "baseline/gold", "--model", "baseline/copy")
    done = cli(
        "run", "roundtrip", *models, "--subset", "vector-module", "--out", tmp_path, "--json"
    )
    values = {(m["model"], m["name"]): m["value"] for m in done.rows[0]["metrics"]}
    assert done.status == 0 and len(values) == len(done.rows[0]["metrics"]) == 12
    assert values["baseline/gold", "pin_lost"] == values["baseline/gold", "framing_lost"] == 0
    assert (values["baseline/copy", "pin_lost"], values["baseline/copy", "framing_lost"]) == (
        0.5,
        1,
    )
    assert values["baseline/copy", "identity_framing_lost"] == 0
    assert values["baseline/copy", "referent_lost"] is None


def test_an_unfinished_run_reports_nothing_lost_or_kept(cli, corpus, tmp_path):
    out = tmp_path / "run"
    done = cli(
        "run", "roundtrip", "--corpus", corpus, "--model", "manual/m", "--out", out, "--json"
    )
    assert done.status == 1 and {m["value"] for m in done.rows[0]["metrics"]} == {None}
    assert len(cli("export", out).rows) == 8


@pytest.mark.parametrize(
    ("options", "status"),
    [
        (("--hops", 0), 2),
        (("--hops", 51), 3),
        (("--chain", "loop"), 2),
        (("--chain", "Identity", "--condition", "guarded"), 2),
    ],
)
def test_bad_options(cli, tmp_path, options, status):
    out = tmp_path / "run"
    done = cli("run", "roundtrip", "--model", "baseline/copy", "--out", out, *options)
    assert done.status == status and not out.exists()
