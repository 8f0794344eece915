import ast
import asyncio
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path
from pkgutil import iter_modules
from types import SimpleNamespace

import pytest
import typer.main
from support import harnesses

import jumpscope
from jumpscope.cli.main import app
from jumpscope.runs.models.wire import OPENAI
from jumpscope.scope.framings import catalog

ROOT = Path(__file__).parents[1]
MANUAL = ROOT / "docs" / "python.md"


def test_every_name_exists_and_is_documented():
    stub = ast.parse(Path(jumpscope.__file__).with_suffix(".pyi").read_text())
    assert sorted(ast.literal_eval(stub.body[-1].value)) == jumpscope.__all__ == dir(jumpscope)
    modules = {module.name for module in iter_modules(jumpscope.__path__)}
    words = set(re.findall(r"\w+", " ".join(re.findall(r"`[^`\n]+`", MANUAL.read_text()))))
    for name in jumpscope.__all__:
        assert callable(getattr(jumpscope, name))
        assert name in words - modules
    assert not hasattr(jumpscope, "nothing")


def test_every_verb_has_its_names():
    def verbs(group, path=()):
        for name, command in group.commands.items():
            is_group = hasattr(command, "commands")
            yield from verbs(command, (*path, name)) if is_group else [" ".join((*path, name))]

    rows = re.findall(r"^\| (`.+?`) \| .*?`(\w+)", MANUAL.read_text(), re.MULTILINE)
    named = {v for cell, n in rows if n in jumpscope.__all__ for v in re.findall("`(.+?)`", cell)}
    assert set(verbs(typer.main.get_command(app))) <= named


def test_importing_loads_nothing_else():
    code = "import sys, jumpscope; print(*(m for m in sys.modules if 'jumpscope' in m))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["jumpscope"]


def test_a_callable_in_a_running_loop_is_graded_as_by_the_command(cli, tmp_path):
    instances = harnesses.write_instances(tmp_path / "instances")
    script = harnesses.jump_script(instances)

    async def model(prompt):
        return OPENAI.reply(script(SimpleNamespace(prompt=prompt)))

    async def cell():
        plan = jumpscope.plan_jump(instances=str(instances))
        assert sum(each.requests for each in jumpscope.preview(plan, str(tmp_path), model)) == 36
        return jumpscope.run(plan, str(tmp_path / "run"), model)

    result = asyncio.run(cell())
    rows = list(jumpscope.read_answers(str(tmp_path / "run")))
    assert rows == cli("answers", tmp_path / "run", "--json").rows
    assert {row["grade"] for row in rows} == harnesses.JUMP_GRADES | harnesses.ENDINGS
    grades = Counter(row["grade"] for row in rows if row["arm"] == "jump")
    assert result.metric("accuracy").value == grades["admissible"] / 18
    assert [jumpscope.as_json(result.report)] == cli("report", tmp_path / "run", "--json").rows
    assert all(map(Path.exists, jumpscope.write_for_paper(result.report, str(tmp_path / "paper"))))


def test_a_result_shows_itself_briefly(tmp_path):
    plan = jumpscope.plan_jump(instances={"two": jumpscope.pointed_chain([2])})
    hostile = jumpscope.Function(lambda prompt: "No.", "<b>\x1b")
    result = jumpscope.run(plan, tmp_path, ["baseline/sat", "manual/panel", hostile])
    text, page = repr(result), result._repr_html_()
    assert "baseline/sat  accuracy: 100.0%" in text
    assert "manual/panel has requests left" in text
    assert len(text.splitlines()) < 40
    assert "\x1b" not in text
    assert "&lt;b&gt;" in page
    assert "<b>" not in page
    assert result.metric("accuracy", "manual/panel").value is None
    with pytest.raises(jumpscope.InputError, match="models: baseline/sat, manual/panel"):
        result.metric("accuracy")
    with pytest.raises(jumpscope.InputError, match="this report has accuracy, "):
        result.metric("acc")


def test_a_registered_pair_is_known_everywhere(tmp_path, monkeypatch):
    monkeypatch.setattr(catalog, "_registered", {})
    texts = (
        "Every finite chain has a greatest element.",
        "Every finite poset has a greatest element.",
    )
    with pytest.raises(jumpscope.InputError, match="unknown framing"):
        jumpscope.check(*texts, "chains", "posets")
    file = tmp_path / "total-partial.toml"
    file.write_text((ROOT / "examples" / "framings" / file.name).read_text())
    jumpscope.register_framings(str(file))
    assert jumpscope.check(*texts, "chains", "posets").pin == "missing"

    corpus = ROOT / "examples" / "corpora" / "orders.jsonl"
    jumpscope.run(jumpscope.plan_scope(corpus), tmp_path / "run", "baseline/nouns")
    file.write_text(file.read_text().replace("totally|", "totally|fully|"))
    jumpscope.register_framings(file)
    with pytest.raises(jumpscope.InputError, match="other settings: framings"):
        jumpscope.run(jumpscope.plan_scope(corpus), tmp_path / "run", "baseline/nouns")
    with pytest.raises(jumpscope.InputError, match="comes with jumpscope"):
        jumpscope.register_framings(catalog.SHIPPED)
    with pytest.raises(jumpscope.InputError, match="same framings"):
        jumpscope.register_framings(file.rename(tmp_path / "twin.toml"))
    assert catalog.registered_keys() == {"total-partial"}
