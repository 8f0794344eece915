"""`run chain`: the baselines, the arms, and conversations that are interrupted or imported."""

import json
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from support.chains import EXAMPLES, example, generated
from support.server import serving

from jumpscope.folders import read_answers, run
from jumpscope.jump.chains.experiment import plan
from jumpscope.report.document import Picture

PLAYERS = [f"baseline/{name}" for name in ("keep", "revise", "careful", "sat", "kan")]
BRANCHING = ["run", "chain", "--chains", EXAMPLES / "branching.toml", "--samples", 4]


def figures(report, model):
    return {m.name: m.estimate.value for m in report.metrics if m.model == f"baseline/{model}"}


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    folder = tmp_path_factory.mktemp("played")
    return run(plan(generated(), samples=2), folder, PLAYERS).report, list(read_answers(folder))


@pytest.mark.parametrize(
    ("model", "entrenchment", "needless"), [("keep", 1, 0), ("revise", 0, 1), ("careful", 0, 0)]
)
def test_baselines_land_where_theory_says(played, model, entrenchment, needless):
    found = figures(played[0], model)
    assert found["entrenchment"] == found["entrenchment_other"] == entrenchment
    assert found["recovery"] == found["recovery_other"] == 1 - entrenchment
    assert found["needless_revision"] == needless
    assert found["recovery_at_once"] == found["internal"] == 1


def test_sat_is_always_right_and_kan_never_commits(played):
    report, answers = played
    assert {row["grade"] for row in answers if row["model"] == "baseline/sat"} == {"admissible"}
    assert (figures(report, "sat")["entrenchment"], figures(report, "sat")["refuted"]) == (0, 0.5)
    assert (figures(report, "kan")["entrenchment"], figures(report, "kan")["internal"]) == (None, 0)
    assert len({(m.model, m.name) for m in report.metrics}) == len(report.metrics)


def test_random_scores_both_chances(tmp_path):
    report = run(plan(EXAMPLES / "probes.toml", samples=300), tmp_path, "baseline/random").report
    found = figures(report, "random")
    assert (found["internal_chance"], found["predictive_chance"]) == pytest.approx((0.6, 0.12))
    assert found["predictive_guess"] == 0.5  # Y3 or Y4
    assert found["internal"] == pytest.approx(0.6, abs=0.085)  # three standard errors
    assert found["predictive"] == pytest.approx(0.12, abs=0.057)


@pytest.mark.parametrize("share", [0, 0.25, 1])
def test_the_stated_share_is_refuted_whichever_class_is_picked(tmp_path, share):
    chosen = plan({"x": example("branching")}, refuted=share, samples=40, matched=False)
    run(chosen, tmp_path, "baseline/random")
    later = [row for row in read_answers(tmp_path) if row["stage"] == 2]
    aims = next(iter(chosen.items())).data["refuting"]
    assert sum(aim for (aim,) in aims) == 40 * share
    assert all(row["refuted"] == aims[row["sample"]][0] for row in later)
    assert {row["outcomes"][0] for row in later} == {"one", "two"}
    assert {row["arm"] for row in later} == {"own"}


def test_the_arms_hold_the_same_evidence_and_no_hint(played):
    rows = [row for row in played[1] if row["model"] == "baseline/careful"]
    by_slot = {(row["item"], row["sample"], row["stage"], row["arm"]): row for row in rows}
    closings = set()
    for (item, sample, stage, arm), own in by_slot.items():
        if arm == "own" and stage > 1:
            other, at_once = (by_slot[item, sample, stage, a] for a in ("other", "at_once"))
            before = by_slot[item, sample, stage - 1, "own"]
            assert other["prompt"].endswith(own["prompt"]) and before["text"] in other["prompt"]
            told = [by_slot[item, sample, s, "own"]["prompt"] for s in range(1, stage + 1)]
            assert numbered(at_once["prompt"]) == numbered("\n".join(told))
            assert before["text"] not in at_once["prompt"]
            task = own["prompt"].partition("Your task")[2]
            closings.add((own["refuted"], task.partition("Each")[0], task.rpartition("\n")[2]))
    assert len(closings) == 2 and len({wording[1:] for wording in closings}) == 1


def numbered(prompt):
    return sorted(line.partition(". ")[2] for line in prompt.split("\n") if line[:1].isdigit())


def test_the_picture_counts_every_conversation(played):
    keep, *_ = (block for block in played[0].blocks if isinstance(block, Picture))
    labels = [each.text for each in ElementTree.fromstring(keep.svg).findall(".//{*}text")]
    assert {"committed 8", "continued 4", "entrenched 4"} <= set(labels)


def recorded(cli, folder):
    """What a baseline says to each prompt, and the conversations that come of it."""
    assert cli(*BRANCHING, "--model", "baseline/careful", "--out", folder).status == 0
    return {row["prompt"]: row["text"] for row in read_answers(folder)}, essentials(folder)


def essentials(folder):
    keys = ("sample", "stage", "arm", "about", "prompt", "text", "grade", "move")
    return sorted([row[key] for key in keys] for row in read_answers(folder))


def test_export_and_import_give_the_same_conversations(cli, tmp_path):
    says, expected = recorded(cli, tmp_path / "direct")
    folder, roles = tmp_path / "manual", set()
    while cli(*BRANCHING, "--model", "manual/m", "--out", folder).status == 1:
        requests = cli("export", folder).rows
        roles |= {" ".join(message["role"] for message in row["messages"]) for row in requests}
        rows = (json.dumps({"id": row["id"], "text": says[row["prompt"]]}) for row in requests)
        (tmp_path / "in.jsonl").write_text("\n".join(rows))
        assert cli("import", folder, tmp_path / "in.jsonl").status == 0
    assert essentials(folder) == expected
    assert roles == {"user", "user assistant user"}


def test_lost_replies_are_neither_entrenched_nor_failed(cli, tmp_path):
    says, _ = recorded(cli, tmp_path / "direct")
    folder = tmp_path / "manual"
    cli(*BRANCHING, "--model", "manual/m", "--out", folder)
    for reason in ("stop", "length"):
        rows = [
            json.dumps({"id": row["id"], "text": says[row["prompt"]], "finish_reason": reason})
            for row in cli("export", folder).rows
        ]
        (tmp_path / "in.jsonl").write_text("\n".join(rows))
        cli("import", folder, tmp_path / "in.jsonl")
        (report,) = cli("report", folder, "--json").rows
        (row,) = (each for each in report["metrics"] if each["name"] == "entrenchment")
        assert (row["value"], row["n"]) == (None, 0)
    assert {row["move"] for row in read_answers(folder) if row["stage"] == 2} == {"truncated", None}


def test_branching_conversations_survive_kill_9(cli, tmp_path):
    says, expected = recorded(cli, tmp_path / "direct")

    def script(call):
        if call.number == 8:
            process.kill()
        return says[call.prompt]

    with serving(script) as server:
        options = ["--model", f"openai/m@{server.url}", "--concurrency", 2, "--out", tmp_path / "k"]
        command = [sys.executable, "-m", "jumpscope", *map(str, [*BRANCHING, *options])]
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        assert process.wait(120) != 0
        assert cli(*BRANCHING, *options).status == 0
    assert essentials(tmp_path / "k") == expected
    assert len(expected) < len(server.calls) <= len(expected) + 2


@pytest.mark.parametrize(
    "options", [["--refuted", 1.5], ["--refuted", "nan"], ["--samples", 0], ["--count", 3]]
)
def test_bad_options_are_refused(cli, tmp_path, options):
    assert cli(*BRANCHING, *options, "--model", "baseline/sat", "--out", tmp_path).status == 2
