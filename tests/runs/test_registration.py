"""Freezing a study, and each kind of departure from it."""

import json
from dataclasses import replace
from hashlib import sha256

import pytest
from support import echo

from jumpscope.errors import InputError
from jumpscope.runs import registration
from jumpscope.runs.experiment import Item
from jumpscope.runs.messages import user
from jumpscope.runs.registration import write_registration
from jumpscope.runs.results import build_report
from jumpscope.runs.runner import run_plan

PARROT = "baseline/parrot"


@pytest.fixture
def file(tmp_path):
    write_registration(echo.plan(2), tmp_path / "study.json", PARROT)
    return tmp_path / "study.json"


def departures(file, plan, models=PARROT, judges=()):
    folder = file.parent / "run"
    run_plan(plan, folder, models, judges, registration=file)
    [record] = build_report([folder], lambda _: plan.experiment).extra["registrations"]
    return record["departures"]


@pytest.mark.parametrize(
    "study",
    [
        "jump --model baseline/kan --jump-samples 1",
        "scope --model baseline/nouns --subset vector-module --limit 1 --condition A,guarded",
        "chain --model baseline/sat --count 1 --stages 2",
        "validate --judge baseline/answer-key --size 20",
    ],
)
def test_a_run_as_registered_has_no_departure(cli, tmp_path, study):
    command = ["run", *study.split(), "--out", tmp_path / "run", "--json"]
    file = tmp_path / "study.json"
    [written] = cli(*command, "--register", file).rows
    assert written["sha256"] == sha256(file.read_bytes()).hexdigest()
    assert json.loads(file.read_text())["methods"]
    assert not (tmp_path / "run").exists()
    [report] = cli(*command, "--registration", file).rows
    [record] = report["registrations"]
    assert (record["sha256"], record["departures"]) == (written["sha256"], [])


def test_departures_in_the_design_are_listed_and_shown_before_the_run(file, caplog):
    plan = replace(echo.plan(3, ask="Utter"), items=lambda: [Item("0", {"x": 1}), Item("2", {})])
    assert departures(file, plan, "manual/m", "manual/j") == [
        "model: baseline/parrot is left out",
        "model: manual/m is added",
        "judge: manual/j is added",
        "setting: item-count was 2, now 3",
        "material: ask is changed",
        "item: 1 is left out",
        "item: 2 is added",
        "item: 0 is changed",
        "prompt: manual/m is not given every registered prompt of 0",
        "answers: manual/m has 2 requests unanswered",
    ]
    assert "and 4 more" in caplog.text


def test_other_wording_from_the_same_templates_is_a_departure(file):
    def needs(case):
        return [replace(request, messages=(user("Other"),)) for request in echo.needs(case)]

    plan = replace(echo.plan(2), experiment=replace(echo.EXPERIMENT, needs=needs))
    assert [each.split(":")[0] for each in departures(file, plan)] == ["prompt", "prompt"]


def test_other_statistics_are_a_departure(tmp_path, monkeypatch):
    source = tmp_path / "package" / "stats" / "tests.py"
    source.parent.mkdir(parents=True)
    source.write_bytes(b"alpha = 0.05\n")
    monkeypatch.setattr(registration, "PACKAGE", tmp_path / "package")
    write_registration(echo.plan(2), file := tmp_path / "study.json", PARROT)
    source.write_bytes(b"alpha = 0.05\r\n")
    assert departures(file, echo.plan(2)) == []
    source.write_bytes(b"alpha = 0.1\n")
    assert [each.split(":")[0] for each in departures(file, echo.plan(2))] == ["tests", "code"]


def test_a_late_registration_says_so_and_none_is_ever_replaced(file, tmp_path):
    run_plan(echo.plan(2), tmp_path / "run", PARROT)
    assert departures(file, echo.plan(2)) == [
        "timing: the registration joined the run after 2 answers"
    ]
    with pytest.raises(InputError, match="never replaced"):
        write_registration(echo.plan(2), file, PARROT)
    write_registration(echo.plan(2), tmp_path / "other.json", "manual/m")
    with pytest.raises(InputError, match="another registration"):
        departures(tmp_path / "other.json", echo.plan(2), "manual/m")
    assert len(departures(file, echo.plan(2))) == 1  # the refused command's model has not joined


def test_a_wrong_file_is_refused_before_the_folder_is_made(file, cli, tmp_path):
    command = ["run", "jump", "--model", "baseline/kan", "--out", tmp_path / "run"]
    assert "registers `run echo`" in cli(*command, "--registration", file).err
    file.write_text("{}")
    assert "no file of `run --register`" in cli(*command, "--registration", file).err
    assert not (tmp_path / "run").exists()
