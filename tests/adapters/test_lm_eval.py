import json
from collections import Counter, defaultdict

import pytest
from support import harnesses
from support.server import completion, serving

from jumpscope import write_lm_eval_tasks

needs_harness = harnesses.needs("lm_eval", "lm-eval")


@needs_harness
def test_the_harness_sends_our_requests_and_gives_our_grades(
    cli, instances, corpus, jump_run, scope_run, tmp_path
):
    assert cli("lm-eval-tasks", tmp_path / "tasks").status == 0
    jump, scope = harnesses.jump_script(instances), harnesses.scope_script()
    options = {
        "jump": {"instances": str(instances)},
        "scope": {"corpus": str(corpus), "samples": 2},
    }
    with serving(lambda call: (scope if "framing" in call.prompt else jump)(call)) as server:
        harnesses.run_harness(
            *("lm_eval", "--model", "local-chat-completions", "--apply_chat_template"),
            *("--model_args", f"model=m,base_url={server.url}/chat/completions,num_concurrent=4"),
            *("--include_path", "tasks", "--tasks", "jumpscope", "--metadata", json.dumps(options)),
            *("--output_path", "out", "--log_samples"),
            home=tmp_path,
        )
    assert harnesses.sent(server) == jump_run.sent + scope_run.sent
    seeds = defaultdict(list)
    for call in server.calls:
        assert call.body["stop"] == ["<|endoftext|>"]
        seeds[call.prompt].append(call.body["seed"])
    assert all(len(set(each)) == len(each) for each in seeds.values())

    [file] = tmp_path.glob("out/*/results_*.json")
    results = json.loads(file.read_text())["results"]
    for name, run, code in (("jump", jump_run, "grade"), ("scope", scope_run, "pin_stated")):
        found = results[f"jumpscope_{name}"]
        expected = {k: v for k, v in run.figures.items() if not k.startswith(("wid", "narrow"))}
        assert {key: found[f"{key},none"] for key in expected} == pytest.approx(expected)
        assert found["ending_unknown,none"] == found["failed,none"] == 0
        [file] = tmp_path.glob(f"out/*/samples_jumpscope_{name}_*.jsonl")
        rows = [row["doc"] | row["graded"] for row in map(json.loads, file.open())]
        ours, theirs = (
            Counter((row["item"], row["arm"], row["status"], row[code]) for row in each)
            for each in (run.rows, rows)
        )
        assert ours == theirs


@needs_harness
def test_failed_calls_unknown_endings_and_the_users_settings(instances, tmp_path, monkeypatch):
    from lm_eval import simple_evaluate
    from lm_eval.tasks import TaskManager

    write_lm_eval_tasks(tmp_path)
    options = {"jump": {"instances": str(instances)}}
    replies = [completion("B = {", "error"), completion("No idea.", None), completion("", "length")]
    with serving(lambda call: replies[call.number]) as server:
        monkeypatch.setenv("OPENAI_API_KEY", "none")
        found = simple_evaluate(
            "openai-chat-completions",
            f"model=m,base_url={server.url}/chat/completions",
            ["jumpscope_jump"],
            task_manager=TaskManager(
                include_path=tmp_path, include_defaults=False, metadata=options
            ),
            apply_chat_template=True,
            gen_kwargs={"temperature": 0.25, "max_gen_toks": 99},
            limit=3,
        )["results"]["jumpscope_jump"]
    assert {request[-2:] for request in harnesses.sent(server)} == {(0.25, 99)}
    keys = ("graded", "failed", "ending_unknown", "truncated", "accuracy", "dc")
    assert [found[f"{key},none"] for key in keys] == [2, 1 / 3, 0.5, 0.5, 0, None]


def test_an_edited_task_file_is_kept(cli, tmp_path):
    assert cli("lm-eval-tasks", tmp_path).status == cli("lm-eval-tasks", tmp_path).status == 0
    file = tmp_path / "jumpscope_jump.yaml"
    file.write_text(edited := file.read_text().replace("jump: {}", "jump: {level: 2}"))
    refused = cli("lm-eval-tasks", tmp_path)
    assert (refused.status, file.read_text()) == (2, edited)
    assert "other content" in refused.err
