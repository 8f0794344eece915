import re
import shutil
from collections import Counter

import pytest
from support.scope_runs import judging, metric, recorded, report_on, rewriting, row, shown

from jumpscope.errors import InputError, JumpscopeError
from jumpscope.runs.exchange import export_requests
from jumpscope.runs.messages import Reply
from jumpscope.runs.runner import run_plan
from jumpscope.scope.rewriting.conditions import load_conditions
from jumpscope.scope.rewriting.experiment import plan


def exported(out, corpus, **options):
    run_plan(plan(corpus, **options), out, "manual/m")
    return list(export_requests(out))


def test_the_default_is_the_papers_settings(corpus, out):
    requests = exported(out, corpus)
    assert Counter(r["arm"] for r in requests) == {
        **{"A-abstracting": 12, "A-specialising": 12},
        **{"A-forward": 3, "A-backward": 3},
    }
    assert {(r["temperature"], len(r["messages"])) for r in requests} == {(1, 1)}


def test_a_rewriter_sees_the_two_framings_and_the_source_alone(corpus, out):
    prompts = {r["arm"]: r["prompt"] for r in exported(out, corpus, subset="vertical", limit=1)}
    assert prompts["A-specialising"] == (
        "Rewrite the source statement in the language of the target framing.\n\n"
        "Source framing: module theory\nTarget framing: vector spaces\n"
        "Source statement: Over a field, every module has property P0."
    )
    assert prompts["A-abstracting"].endswith(": Every vector space has property P0.")
    assert "field" not in prompts["A-abstracting"]


def test_the_conditions_are_in_the_papers_words(shared):
    paper = (shared.parent / "papers" / "scope.txt").read_text(encoding="utf-8")
    bare, b, c, e = re.findall("“(.*?)”", paper.split("Conditions, verbatim.")[1])[:4]
    added = {"A": "", "B": b, "C": c, "D": c.replace("will not", "will"), "E": e}
    for letter, template in load_conditions(["A,B,C,D,E"]).items():
        assert template.split("\n")[0] == f"{bare} {added[letter]}".strip()


def test_a_users_condition_is_an_instruction_or_a_whole_prompt(corpus, out, tmp_path):
    (tmp_path / "terse.txt").write_text("Translate $\\{x\\}$.\r\n", encoding="utf-8-sig")
    (tmp_path / "whole.txt").write_text("{statement} -> {target_framing}")
    conditions = [tmp_path / "terse.txt", str(tmp_path / "whole.txt")]
    prompts = {r["arm"]: r["prompt"] for r in exported(out, corpus, conditions=conditions)}
    assert prompts["terse-forward"].startswith("Translate $\\{x\\}$.\n\nSource framing: graph")
    assert prompts["whole-forward"] == "The graph has property P0. -> linear algebra"


@pytest.mark.parametrize(
    ("name", "text", "complaint"),
    [
        ("mine.txt", " \n", "empty"),
        ("mine.txt", "Rewrite {source}.", "unknown placeholder {source}"),
        ("mine.txt", "Rewrite {{statement}}.", "unknown placeholder"),
        ("b.txt", "Rewrite.", "rename"),
    ],
)
def test_a_bad_condition_file_is_refused(corpus, tmp_path, name, text, complaint):
    (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match=complaint):
        plan(corpus, conditions=tmp_path / name)


@pytest.mark.parametrize(
    "options",
    [
        {"conditions": "F"},
        {"conditions": []},
        {"samples": 0},
        {"samples": 10**6},
        {"limit": 0},
        {"temperature": float("nan")},
        {"queues": "X"},
        {"queues": "SE,Y"},
        {"codebook": "newest"},
    ],
)
def test_a_bad_option_is_refused_by_name(corpus, options):
    with pytest.raises(JumpscopeError, match=next(iter(options)).rstrip("s")):
        plan(corpus, **options)


def test_settings_follow_a_files_content_and_not_its_path(corpus, tmp_path):
    moved = shutil.copy(corpus, tmp_path / "moved.jsonl")
    assert plan(moved).settings == plan(corpus, subset="all").settings
    moved.write_text(moved.read_text().replace("P0", "Q0"))
    assert plan(moved).settings != plan(corpus).settings


def test_no_provenance_reaches_a_judge(corpus, out):
    writer = recorded("writer-secret", rewriting({0}))
    run_plan(plan(corpus, conditions="A,B"), out, [writer, "baseline/gold"], "manual/j")
    requests = list(export_requests(out))
    assert {(r["arm"], r["sample"]) for r in requests} == {("T", 0), ("SE", 0), ("PP", 0)}
    labels = {"T": {"statement"}, "SE": {"source", "candidate"}}
    wrappers = set()
    for request in requests:
        assert not re.search(r"secret|baseline|gold|Rewrite|abstracting|v0", str(request))
        texts = shown(request["prompt"])
        assert set(texts) == labels.get(request["arm"], {"statement_1", "statement_2"})
        # Apart from the statements, every request of a queue is the same.
        wrappers.add(re.sub(r"(?s)<\w+-\w+>\n.*</\w+-\w+>|\b[0-9a-f]{10}\b", "", request["prompt"]))
    assert len(wrappers) == 3


@pytest.mark.parametrize(
    "reply", [Reply("Each module", "length"), Reply(" "), Reply("", "refusal")]
)
def test_a_rewrite_that_was_not_completed_is_not_judged(corpus, out, reply):
    judge = recorded("j", judging)
    assert run_plan(plan(corpus), out, recorded("m", lambda _: reply), judge).finished
    assert judge.prompts == []


def test_a_judge_does_not_see_the_rewriters_thinking(corpus, out):
    judge = recorded("j", judging)
    writer = recorded("m", lambda p: f"<think>a field, secretly</think>{rewriting(set())(p)}")
    run_plan(plan(corpus, samples=1), out, writer, judge)
    assert judge.prompts and not any("secretly" in prompt for prompt in judge.prompts)
    assert metric(report_on(out), "promotion")["value"] == 0


def test_identical_rewrites_are_judged_once(corpus, out):
    judge = recorded("j", judging)
    run_plan(plan(corpus, subset="vertical"), out, recorded("m", rewriting({0})), judge)
    # T and SE for four items both ways, and X for the three widenings.
    assert len(judge.prompts) == len(set(judge.prompts)) == 2 * 8 + 3


def test_a_second_judge_joins_a_finished_run_without_any_rewriting(corpus, out):
    writer, first = recorded("m", rewriting({0})), recorded("first", judging)
    run_plan(plan(corpus), out, writer, first)
    bought = len(writer.prompts), len(first.prompts)
    lenient = recorded("second", lambda prompt: judging(prompt).replace("sup", "="))
    assert run_plan(plan(corpus), out, writer, [lenient, first]).finished
    assert (len(writer.prompts), len(first.prompts)) == bought
    report = report_on(out)
    assert metric(report, "widening")["value"] == 0.75
    assert row(report, "widening", Judge="python/second")["Widened"]["value"] == 0


def test_only_the_chosen_queues_are_asked(corpus, out):
    judge = recorded("j", judging)
    run_plan(plan(corpus, queues="se", conditions="A,B"), out, recorded("m", rewriting({0})), judge)
    assert {tuple(shown(prompt)) for prompt in judge.prompts} == {("source", "candidate")}
    assert "without some code" not in str(report_on(out)["findings"])
