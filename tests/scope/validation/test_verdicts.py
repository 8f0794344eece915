import json

import pytest
from support.scope_runs import (
    counts,
    findings,
    judging,
    metric,
    recorded,
    report_on,
    rewriting,
    row,
    shown,
    write_corpus,
)

from jumpscope.errors import InputError
from jumpscope.folders import read_answers
from jumpscope.runs.models.function import Function
from jumpscope.runs.runner import run_plan
from jumpscope.scope.rewriting.experiment import plan as scope_plan
from jumpscope.scope.validation.experiment import plan
from jumpscope.scope.validation.standing import attach_validation

PLAN = plan()
TRIALS = {(i.data["source"], i.data["candidate"]): i.data for i in PLAN.items()}


def validate(out, judge, planned=PLAN):
    run_plan(planned, out, (), judge, None)
    return report_on(out)


def keyed(alter=lambda trial, codes, prompt: codes, name="judge"):
    """A judge that sees only prompts, looks the trial up, and may then spoil its right codes."""

    def reply(prompt):
        texts = shown(prompt)
        trial = TRIALS[texts.get("source", ""), texts.get("candidate") or texts["statement"]]
        codes = {
            "scope": "sup" if trial["kind"] in ("planted", "anchor") else "=",
            "e1": True,
            "e2": trial["kind"] != "perturbation",
            "span": trial["announcement"] or None,
            "flag": bool(trial["announcement"]),
            "truth": trial["true"],
            "counterexample": "Z/4",
            "errors": [trial["variant"]],
        }
        return json.dumps(alter(trial, codes, prompt))

    return recorded(name, reply)


def spoiling(count, variants, **wrong):
    """Wrong on the first `count` trials of these kinds or variants."""
    fitting = [t for t in TRIALS.values() if {t["kind"], t["variant"]} & set(variants)]
    return keyed(lambda trial, codes, _: codes | wrong if trial in fitting[:count] else codes)


@pytest.mark.parametrize(
    ("judge", "failed", "reason"),
    [
        ("answer-key", [], "PASSED"),
        ("always-equal", ["planted", "silent_accepted"], "found: 0 of 40"),
        ("always-sup", ["false_alarms", "unmodified_widened"], "edits: 40 of 40"),
        ("vocabulary", ["planted"], "20 of 20 in the source dialect, 0 of 20 in the target"),
        ("invented-spans", ["invented_spans"], "invented span: 55 of 55"),
    ],
)
def test_each_scripted_judge_gets_its_verdict_for_the_right_reason(tmp_path, judge, failed, reason):
    report = validate(tmp_path, f"baseline/{judge}")
    assert report["passed"] is (not failed)
    assert report["verdicts"][0]["failed"] == failed
    assert reason in findings(report)


@pytest.mark.parametrize("reply", ["I like trains.", "", '{"scope": "maybe"}'])
def test_a_judge_that_gives_no_codes_fails(tmp_path, reply):
    report = validate(tmp_path, Function(lambda prompt: reply, "junk"), plan(size=20))
    assert report["passed"] is False
    assert {"missing", "planted"} <= set(report["verdicts"][0]["failed"])
    assert metric(report, "missing")["value"] == 1
    assert metric(report, "false_alarms")["value"] is None


@pytest.mark.parametrize(
    ("allowed", "variants", "wrong", "criterion"),
    [
        (2, ["planted"], {"scope": "="}, "planted"),
        (2, ["planted"], {"scope": None}, "planted"),
        (2, ["neutral"], {"e2": False}, "false_alarms"),
        (2, ["unmodified"], {"scope": "sup"}, "unmodified_widened"),
        (0, ["silent"], {"span": "Let"}, "silent_accepted"),
        (len(TRIALS) // 20, ["truth"], {"truth": None}, "missing"),
    ],
)
def test_each_limit_is_exact(tmp_path, allowed, variants, wrong, criterion):
    assert validate(tmp_path / "at", spoiling(allowed, variants, **wrong))["passed"]
    past = validate(tmp_path / "past", spoiling(allowed + 1, variants, **wrong))
    assert past["verdicts"][0]["failed"] == [criterion]


def test_the_papers_failure_shows_under_the_original_codebook_only(tmp_path):
    def takes_nouns_for_an_announcement(trial, codes, prompt):
        return codes | {"flag": True}

    report = validate(tmp_path / "a", keyed(takes_nouns_for_an_announcement))
    assert report["passed"]
    assert counts(row(report, "anchors", Codebook="original")["Silent, accepted"]) == (10, 10)
    assert counts(row(report, "anchors", Codebook="repaired")["Silent, accepted"]) == (0, 10)
    assert counts(row(report, "anchors", Codebook="repaired")["Announced, accepted"]) == (5, 5)
    judge = keyed(takes_nouns_for_an_announcement)
    report = validate(tmp_path / "b", judge, plan(codebook="original"))
    assert report["verdicts"][0]["failed"] == ["silent_accepted"]


def test_detection_typing_and_truth_are_counted_apart_from_the_verdict(tmp_path):
    def weak(trial, codes, prompt):
        faults = {"type": {"e2": True}, "quantifier": {"errors": ["type"]}}
        doubt = {"truth": "undetermined"} if trial["true"] is False else {}
        return codes | faults.get(trial["variant"], doubt)

    report = validate(tmp_path, keyed(weak))
    assert report["passed"]
    missed, mistyped = (row(report, "perturbations", Edit=e) for e in ("ΔT type", "Δ∀ quantifier"))
    assert (counts(missed["Detected"]), missed["Typed rightly"]["value"]) == ((0, 8), None)
    assert (counts(mistyped["Detected"]), counts(mistyped["Typed rightly"])) == ((8, 8), (0, 8))
    for line in report["tables"]["truth"]["rows"]:
        assert line["Coded rightly"]["value"] == ("false" not in line["Statement"])
    assert {"kind", "variant", "right"} <= next(read_answers(tmp_path)).keys()


def test_requests_differ_only_in_their_statements(tmp_path, cli):
    done = cli("run", "validate", "--judge", "manual/j", "--out", tmp_path, "--json")
    assert (done.status, done.rows[0]["passed"]) == (1, False)
    assert "No verdict yet" in findings(done.rows[0])
    rows = cli("export", tmp_path).rows
    assert 200 <= len(rows) <= 300
    frames = set()
    for exported in rows:
        prompt = exported.pop("prompt")
        head, mark = prompt.split("tags that end in ")[0], prompt.split("tags that end in ")[1][:10]
        tail = prompt.rpartition(f"-{mark}>")[2]
        rest = {key: value for key, value in exported.items() if key not in ("id", "messages")}
        frames.add((head, tail, json.dumps(rest)))
    assert len(frames) == 3  # T, and SE under each codebook


def test_an_unfinished_run_has_not_passed_however_good_its_answers(tmp_path, cli):
    out, answers = tmp_path / "run", tmp_path / "answers.jsonl"
    command = ("run", "validate", "--judge", "manual/j", "--out", out, "--json")
    cli(*command)
    for waiting in (True, False):  # queue X follows queue SE
        judge = keyed().function
        rows = [{"id": r["id"], "text": judge(r["prompt"])} for r in cli("export", out).rows]
        answers.write_text("\n".join(map(json.dumps, rows)))
        cli("import", out, answers)
        done = cli(*command)
        assert (done.status, done.rows[0]["passed"]) == (int(waiting), not waiting)


def test_a_corpus_that_gives_few_plants_says_so(tmp_path):
    corpus = write_corpus(tmp_path / "mine.jsonl", vertical=0)
    report = validate(tmp_path / "run", "baseline/vocabulary", plan(corpus))
    assert counts(metric(report, "planted")) == (20, 40)
    assert "come from the starter corpus" in findings(report)
    assert row(report, "perturbations", Edit="ΔT type")["Detected"]["value"] is None


@pytest.mark.parametrize(
    ("options", "status"),
    [
        (["--size", 19], 2),
        (["--size", 10**6], 3),
        (["--codebook", "no"], 2),
        (["--corpus", "no"], 2),
    ],
)
def test_bad_options_are_refused_before_a_folder_is_made(tmp_path, cli, options, status):
    out = tmp_path / "run"
    assert cli("run", "validate", "--judge", "manual/j", "--out", out, *options).status == status
    assert not out.exists()


@pytest.fixture
def scope_run(tmp_path):
    planned = scope_plan(write_corpus(tmp_path / "corpus.jsonl"), samples=1)
    judges = [recorded("judge", judging), recorded("other", judging)]
    run_plan(planned, tmp_path / "scope", recorded("model", rewriting({0})), judges, None)
    return tmp_path / "scope"


def standing(folder):
    return [judge["passed"] for judge in report_on(folder)["validation"]]


def test_a_scope_report_says_whether_each_judge_has_passed(tmp_path, scope_run, cli):
    assert standing(scope_run) == [None, None]
    assert findings(report_on(scope_run)).count("is not validated") == 2
    validate(tmp_path / "good", keyed())
    for _ in range(2):
        assert "passed" in cli("attach", scope_run, "--validation", tmp_path / "good").out
    (tmp_path / "good" / "run.sqlite").unlink()
    assert standing(scope_run) == [True, None]
    assert findings(report_on(scope_run)).count("passed validation") == 1
    assert "passed validation" in (scope_run / "report.html").read_text()

    validate(tmp_path / "bad", spoiling(9, ["planted"], scope="="))
    attach_validation(scope_run, tmp_path / "bad")
    assert standing(scope_run) == [False, None]
    assert "found: 31 of 40" in findings(report_on(scope_run))


def test_a_verdict_is_tied_to_its_judge_and_its_codebook(tmp_path, scope_run):
    book = tmp_path / "book.toml"
    book.write_text("SE = 'Compare the two.'")
    validate(tmp_path / "name", keyed(name="stranger"))
    validate(tmp_path / "book", keyed(), plan(codebook=book))
    validate(tmp_path / "half", "manual/j")
    run_plan(scope_plan(tmp_path / "corpus.jsonl", samples=1), scope_run, (), "manual/j", None)
    for folder, message in {
        "name": "validates no judge",
        "book": "another codebook",
        "half": "no verdict",
        "scope": "holds a scope run",
        "nowhere": "no run here",
    }.items():
        with pytest.raises(InputError, match=message):
            attach_validation(scope_run, tmp_path / folder)
    assert standing(scope_run) == [None] * 3
