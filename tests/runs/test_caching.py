"""A kept report is the one that grading would give, and is dropped when anything changes."""

import pytest

import jumpscope
from jumpscope.report.terminal import print_report
from jumpscope.runs import caching, results


@pytest.fixture
def builds(monkeypatch, tmp_path):
    calls, build = [], results.build_report
    (tmp_path / "code").mkdir()
    monkeypatch.setattr(caching, "PACKAGE", tmp_path / "code")
    monkeypatch.setattr(caching, "FEWEST_ANSWERS", 1)
    monkeypatch.setattr(results, "build_report", lambda *a: calls.append(a) or build(*a))
    return calls


def small_scope():
    return jumpscope.plan_scope(subset="vector-module", limit=2, samples=1)


@pytest.mark.parametrize("plan", [small_scope, lambda: jumpscope.plan_jump(jump_samples=1)])
def test_a_finished_run_resumes_without_grading(tmp_path, builds, capsys, plan):
    def shown(report):
        print_report(report, everything=True)
        return jumpscope.as_json(report), capsys.readouterr().out

    first, again = (jumpscope.run(plan(), tmp_path / "run", str.lower).report for _ in "12")
    assert shown(first) == shown(again) == shown(jumpscope.read_report(tmp_path / "run"))
    assert len(builds) == 1


def test_any_change_is_graded_afresh(tmp_path, builds):
    folder = tmp_path / "run"

    def promotion(text, name="m"):
        model = jumpscope.Function(lambda _: text, name)
        return jumpscope.run(small_scope(), folder, model).metric("promotion", model.model).value

    assert promotion("Let $R$ be a field.") == 1
    (folder / "run.sqlite").unlink()
    assert promotion("Let $R$ be a ring.") == 0
    assert promotion("Let $R$ be a field.", "other") == 1
    changes = [
        (folder / "report.html").unlink,
        lambda: (folder / caching.FILE_NAME).write_text("{"),
        lambda: (tmp_path / "code" / "grader.py").write_text("better"),
    ]
    for count, change in enumerate(changes, 4):
        change()
        promotion("")
        assert len(builds) == count
