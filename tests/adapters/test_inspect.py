from collections import Counter

import pytest
from support import harnesses
from support.server import serving

pytestmark = harnesses.needs("inspect_ai", "inspect")

CODES = ("item", "direction", "status", "pin_stated", "pin_detected", "truth", "scope", "errors")


def evaluate(name, script, monkeypatch, task_args, service, **options):
    """Inspect remembers a model by its name, so each server needs a `service` of its own."""
    from inspect_ai import eval

    with serving(script) as server:
        monkeypatch.setenv(f"{service.upper()}_BASE_URL", server.url)
        monkeypatch.setenv(f"{service.upper()}_API_KEY", "none")
        [log] = eval(
            f"jumpscope/{name}",
            model=f"openai-api/{service}/m",
            max_retries=0,
            task_args=task_args,
            display="none",
            ctl_server=False,
            **options,
        )
    assert log.status == "success", log.error
    return log, server


def figures(log):
    return {name: metric.value for name, metric in log.results.scores[0].metrics.items()}


def fields(log):
    return [{**s.scores["graded"].metadata, "item": s.metadata["item"]} for s in log.samples]


def assert_same_figures(log, expected):
    found = figures(log)
    assert {name: found.get(name) for name in expected} == pytest.approx(expected)


def test_the_command_line_finds_jump_and_grades_as_we_do(instances, jump_run, tmp_path):
    from inspect_ai import score
    from inspect_ai.log import read_eval_log

    from jumpscope.adapters.inspect_tasks import graded

    with serving(harnesses.jump_script(instances)) as server:
        harnesses.run_harness(
            *("inspect_ai", "eval", "jumpscope/jump", "-T", f"instances={instances}"),
            *("--model", "openai-api/local/m", "--display", "none", "--ctl-server", "false"),
            *("--max-retries", "0"),
            home=tmp_path,
            LOCAL_BASE_URL=server.url,
            LOCAL_API_KEY="none",
        )
    [file] = tmp_path.glob("logs/*.eval")
    log = read_eval_log(file)
    assert harnesses.sent(server) == jump_run.sent
    assert Counter(
        (s.metadata["item"], s.metadata["arm"], s.scores["graded"].answer) for s in log.samples
    ) == Counter((row["item"], row["arm"], row["grade"]) for row in jump_run.rows)
    assert_same_figures(log, jump_run.figures)
    cut = [row["grade"] == "truncated" for row in jump_run.rows]
    assert figures(log)["truncated"] == pytest.approx(sum(cut) / len(cut))

    # The log holds all that grading needs.
    scorer = graded(**log.eval.scorers[0].options)
    again = score(log, scorer, model="mockllm/model", action="overwrite", display="none")
    assert_same_figures(again, jump_run.figures)


@pytest.mark.parametrize("way", ["role", "parameter"])
def test_scope_with_a_judge(way, corpus, scope_run, monkeypatch):
    judge, options = f"openai-api/{way}/judge", {"corpus": str(corpus), "samples": 2}
    roles = {"judge": judge} if way == "role" else None
    options |= {"judge": judge} if way == "parameter" else {}
    script = harnesses.scope_script()
    log, server = evaluate("scope", script, monkeypatch, options, way, model_roles=roles)
    assert harnesses.sent(server) == scope_run.sent
    assert_same_figures(log, scope_run.figures)

    def codes(rows):
        return Counter((*(row[key] for key in CODES[:-1]), *(row["errors"] or ())) for row in rows)

    assert codes(fields(log)) == codes(scope_run.rows)


def test_epochs_are_samples_flags_win_and_no_model_judges_itself(corpus, scope_run, monkeypatch):
    options = {"corpus": str(corpus), "samples": 1}
    flags = {"epochs": 2, "temperature": 0.25, "max_tokens": 99}
    log, server = evaluate(
        "scope", harnesses.scope_script(), monkeypatch, options, "flags", **flags
    )
    assert {request[-2:] for request in harnesses.sent(server)} == {(0.25, 99)}
    assert len(server.calls) == len(scope_run.rows)
    judged = ("widening", "narrowing")
    expected = {k: None if k.startswith(judged) else v for k, v in scope_run.figures.items()}
    assert_same_figures(log, expected)


def test_a_reply_that_spends_its_budget_is_truncated_whatever_the_reason():
    from inspect_ai.model import ModelOutput, ModelUsage

    from jumpscope.adapters.inspect_tasks import _reply

    output = ModelOutput.from_content("m", "B = {p", "unknown")
    output.usage = ModelUsage(output_tokens=50)
    assert [_reply(output, limit).status for limit in (50, 51)] == ["truncated", "completed"]


def test_a_mistyped_option_is_refused_without_a_traceback():
    from inspect_ai._util.error import PrerequisiteError

    from jumpscope.adapters.inspect_tasks import jump

    with pytest.raises(PrerequisiteError, match='no option "levle"'):
        jump(levle=2)
