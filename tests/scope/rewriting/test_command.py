import csv
import json
import multiprocessing
import os
import signal

import pytest
from support.scope_runs import judging, metric, recorded, report_on, rewriting

from jumpscope.folders import run
from jumpscope.runs.runner import Calling, run_plan
from jumpscope.scope.rewriting.experiment import plan


def test_the_starter_corpus_runs_without_a_key(cli, out):
    done = cli("run", "scope", "--model", "baseline/gold", "--limit", 2, "--out", out, "--json")
    assert done.status == 0
    assert metric(done.rows[0], "dsi")["value"] == 100
    assert (out / "report.html").is_file()


def test_rewriting_and_judging_through_export_and_import(cli, corpus, out, tmp_path):
    command = ("run", "scope", "--corpus", corpus, "--out", out, "--json")
    command += ("--model", "manual/m", "--judge", "manual/j", "--condition", "a,b")
    repliers = {"manual/m": rewriting({0}), "manual/j": judging}
    rounds = []
    while (done := cli(*command)).status == 1:
        requests = cli("export", out).rows
        rounds.append({request["arm"].partition("-")[0] for request in requests})
        rows = ({"id": r["id"], "text": repliers[r["model"]](r["prompt"])} for r in requests)
        (tmp_path / "in.jsonl").write_text("\n".join(map(json.dumps, rows)))
        assert cli("import", out, tmp_path / "in.jsonl").status == 0
    assert rounds == [{"A", "B"}, {"T", "SE", "PP"}, {"X"}]
    assert metric(done.rows[0], "widening")["value"] == 0.75


def judge_until_killed(corpus, out):
    def judge(prompt):
        if len(model.prompts) == 10:
            os.kill(os.getpid(), signal.SIGKILL)
        return judging(prompt)

    model = recorded("j", judge)
    run_plan(plan(corpus), out, recorded("m", rewriting({0})), model, Calling(concurrency=1))


@pytest.mark.skipif(os.name != "posix", reason="needs fork and SIGKILL")
def test_a_kill_while_judging_loses_only_the_call_under_way(corpus, out, tmp_path):
    doomed = multiprocessing.get_context("fork").Process(
        target=judge_until_killed, args=(corpus, out)
    )
    doomed.start()
    doomed.join(30)
    assert doomed.exitcode == -signal.SIGKILL
    writer, judge, unbroken = recorded("m", str), recorded("j", judging), recorded("j", judging)
    assert run_plan(plan(corpus), out, writer, judge).finished
    run_plan(plan(corpus), tmp_path / "unbroken", recorded("m", rewriting({0})), unbroken)
    assert (len(writer.prompts), len(judge.prompts)) == (0, len(unbroken.prompts) - 9)
    assert report_on(out)["metrics"] == report_on(tmp_path / "unbroken")["metrics"]


def test_a_users_own_pair_runs_without_code(cli, out, tmp_path):
    (tmp_path / "orders.toml").write_text(
        """kind = "vertical"
        hypothesis = "the order is total"
        a = { name = "chains" }
        b = { name = "posets" }
        pins = [{ name = "total", pattern = "totally ordered" }]"""
    )
    (tmp_path / "mine.csv").write_text(
        "id;framing_a;statement_a;framing_b;statement_b\n"
        "1;posets;A totally ordered poset is a lattice.;chains;A chain is a lattice.\n"
    )
    files = ("--corpus", tmp_path / "mine.csv", "--framings", tmp_path / "orders.toml")
    done = cli("run", "scope", *files, "--model", "baseline/gold", "--out", out, "--json")
    assert metric(done.rows[0], "dsi")["value"] == 100


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ('"id": "v1"', '"id": "v0"', "line 2: duplicate id"),
        ("graph theory", "astrology", "line 5: unknown framing"),
        ("statement_b", "twin", 'line 1: no "statement_b"'),
    ],
)
def test_a_bad_corpus_is_refused_before_anything_is_sent(cli, corpus, out, old, new, complaint):
    corpus.write_text(corpus.read_text().replace(old, new))
    done = cli("run", "scope", "--corpus", corpus, "--model", "baseline/copy", "--out", out)
    assert (done.status, out.exists()) == (2, False)
    assert complaint in done.err


def test_a_folder_refuses_other_conditions_by_name(cli, corpus, out):
    command = ("run", "scope", "--corpus", corpus, "--model", "baseline/copy", "--out", out)
    cli(*command)
    done = cli(*command, "--condition", "B")
    assert done.status == 2 and "condition was" in done.err


def test_a_baseline_cannot_judge(cli, corpus, out):
    names = ("--model", "baseline/copy", "--judge", "baseline/gold")
    done = cli("run", "scope", "--corpus", corpus, *names, "--out", out)
    assert done.status == 2 and "baseline/gold" in done.err


def test_a_rewrite_stays_text_in_the_page_and_the_spreadsheet(cli, corpus, out, tmp_path):
    text = "=1+1 <script>alert(1)</script> module has property P0"
    judges = [recorded("one", judging), recorded("two", judging)]
    result = run(plan(corpus, samples=1), out, recorded("m", lambda _: text), judges)
    assert "<script>alert" not in result.page.read_text(encoding="utf-8")
    assert cli("rewrites", out, "--to", tmp_path / "all.csv").status == 0
    with (tmp_path / "all.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 5 * 2 * 2
    cells = {(row["rewrite"], row["scope"], row["errors"]) for row in rows}
    assert cells == {(f"'{text}", "sup", "conclusion type")}
    assert {row["rewrite"] for row in cli("rewrites", out, "--json").rows} == {text}
    assert "scope sup" in cli("rewrites", out).out
