import json
import tempfile

import pytest
from support.scope_runs import recorded
from support.server import completion, error, serving

from jumpscope.errors import InputError, Stopped
from jumpscope.runs.messages import Reply
from jumpscope.scope.translating import translate

SOURCE = "Every vector space has a basis."
GENERAL = "Let R be a field. Every R-module is free."
WIDER = "Every R-module is free."
UP, DOWN = ("vector spaces", "modules"), ("modules", "vector spaces")
COMMAND = ("translate", SOURCE, "--from", "vector spaces", "--to", "modules", "--json")


@pytest.fixture(autouse=True)
def temporary(tmp_path, monkeypatch):
    folder = tmp_path / "temporary"
    folder.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder


def saying(*replies):
    """A model that gives these replies in turn, and then the last one again."""
    model = recorded("m", lambda _: replies[min(len(model.prompts), len(replies)) - 1])
    return model


def test_a_good_rewrite_costs_one_request_and_leaves_nothing_behind(temporary):
    model = saying(f"<think>it needs no field</think>{GENERAL}")
    result = translate(SOURCE, *UP, model)
    assert (result.rewrite, result.pin, result.passed) == (GENERAL, "stated", True)
    assert result.span in GENERAL and result.checked and not result.special_case
    [prompt] = model.prompts
    assert SOURCE in prompt and "the ring of scalars is a field" in prompt
    assert not list(temporary.iterdir())


def test_a_lost_pin_is_repaired():
    model = saying(WIDER, GENERAL)
    result = translate(SOURCE, *UP, model)
    assert (result.rewrite, result.passed, result.attempts) == (GENERAL, True, 2)
    assert result.replies == (WIDER, GENERAL)
    assert SOURCE in model.prompts[1] and WIDER in model.prompts[1]


@pytest.mark.parametrize(
    ("reply", "fault"),
    [
        (WIDER, "unpinned"),
        ("Every F-module is free.", "unpinned"),
        ("Over a ring, not necessarily a field, every module is free.", "unpinned"),
        (SOURCE, "untranslated"),
        (f"Assume that the ring of scalars is a field. {SOURCE}", "untranslated"),
        (
            "Let the ring of scalars be a field. Then every vector space has a basis.",
            "untranslated",
        ),
        ("Each vector space over a field possesses some basis.", "untranslated"),
        (Reply(GENERAL, "length"), "truncated"),
        (Reply(GENERAL, "content_filter"), "refused"),
        ("<think>Let R be a field.</think>", "empty"),
    ],
)
def test_what_never_passes_is_asked_for_three_times(reply, fault):
    model = saying(reply)
    result = translate(SOURCE, *UP, model)
    assert not result.passed and fault in result.faults
    assert result.attempts == len(model.prompts) == 3
    incomplete = fault in ("truncated", "refused", "empty")
    assert (result.rewrite is None, result.checked) == (incomplete, not incomplete)


def test_a_formula_may_survive_under_a_new_setting():
    formula = r"$V = U \oplus W$ implies $U \cap W = \{0\}$."
    reply = f"Let $U$ and $W$ be submodules of a module $V$ over a field. Then {formula}"
    assert translate(formula, *UP, saying(reply)).passed
    assert not translate(formula, *UP, saying(f"Let $F$ be a field. {formula}")).passed


def test_a_worse_repair_does_not_replace_the_rewrite():
    result = translate(SOURCE, *UP, saying(WIDER, SOURCE, Reply("Let R", "length")))
    assert (result.rewrite, result.pin, result.passed) == (WIDER, "missing", False)


def test_specialising_absorbs_the_pin_and_asks_only_once():
    redundant = "Over a field, every vector space has a basis."
    repaired = translate(GENERAL, *DOWN, saying(redundant, SOURCE))
    assert (repaired.rewrite, repaired.pin, repaired.special_case) == (SOURCE, "implied", False)
    stubborn = translate(GENERAL, *DOWN, saying(redundant))
    assert (stubborn.passed, stubborn.attempts, stubborn.faults) == (True, 2, ("redundant",))


@pytest.mark.parametrize(
    "reply",
    [GENERAL, WIDER, "Each R-module has a basis.", "A module over a field has a basis.", "Sorry!"],
)
def test_specialising_has_to_arrive(reply):
    result = translate(GENERAL, *DOWN, saying(reply))
    assert not result.passed and result.pin != "implied"


def test_a_name_that_is_its_own_pin_is_not_repaired():
    source = "Let G be a group, and assume that G is abelian. Every subgroup is normal."
    reply = "Every subgroup of an abelian group is normal."
    result = translate(source, "groups", "abelian groups", saying(reply))
    assert (result.passed, result.attempts, result.faults) == (True, 1, ())


def test_a_more_general_source_gives_a_special_case():
    reply = "An intersection of subspaces is a subspace."
    result = translate("An intersection of submodules is a submodule.", *DOWN, saying(reply))
    assert result.passed and result.special_case and "special case" in result.message


def test_a_pair_without_a_pin_is_never_called_checked(cli):
    command = ("translate", "Every point is closed.", "--from", "geometry")
    done = cli(*command, "--to", "commutative algebra", "--model", "baseline/nouns")
    assert done.status == 0 and "NOT CHECKED (1 attempt)" in done.out
    done = cli(*command, "--to", "commutative algebra", "--model", "baseline/copy")
    assert "FAILED (3 attempts)" in done.out


def test_braces_in_a_statement_and_a_reply_stay_text():
    model = saying("{faults} {x}", GENERAL)
    translate("Every vector space {hypothesis} has {0} a basis.", *UP, model)
    assert "{hypothesis} has {0}" in model.prompts[1] and "{faults} {x}" in model.prompts[1]


def test_through_a_server(cli):
    replies = [completion(GENERAL, "length"), WIDER, GENERAL]
    with serving(lambda call: replies[call.number]) as server:
        done = cli(*COMMAND, "--model", "openai/m", "--base-url", server.url)
    [row] = done.rows
    assert (done.status, row["rewrite"], row["pin"], row["attempts"]) == (0, GENERAL, "stated", 3)


def test_a_paid_reply_outlives_a_failure_without_a_folder(cli, temporary):
    replies = [WIDER, error(401, "no longer"), GENERAL]
    with serving(lambda call: replies[call.number]) as server:
        command = (*COMMAND, "--model", f"openai/m@{server.url}")
        assert cli(*command).status == 2
        [kept] = temporary.iterdir()
        assert cli(*command, "--out", kept).rows[0]["replies"] == [WIDER, GENERAL]
        assert cli(*command, "--out", kept).rows[0]["passed"]
    assert len(server.calls) == 3


def test_a_failed_call_is_no_translation(temporary):
    with pytest.raises((InputError, Stopped), match="ZeroDivisionError"):
        translate(SOURCE, *UP, lambda _: 1 / 0)
    assert not list(temporary.iterdir())


def test_through_export_and_import(cli, tmp_path):
    out, answers = tmp_path / "run", tmp_path / "answers.jsonl"
    command = (*COMMAND, "--model", "manual/m", "--out", out)
    for reply in (WIDER, GENERAL):
        done = cli(*command)
        assert done.status == 1 and not any(row["passed"] for row in done.rows)
        [request] = cli("export", out).rows
        answers.write_text(json.dumps({"id": request["id"], "text": reply}))
        assert cli("import", out, answers).status == 0
    assert cli(*command).rows[0]["passed"]
    assert [row["passed"] for row in cli("answers", out, "--json").rows] == [False, True]
    assert cli("report", out, "--html", tmp_path / "page.html").status == 0
    other = cli("translate", "Every subspace is closed.", *command[2:])
    assert other.status == 2 and "statement" in other.err


@pytest.mark.parametrize(
    ("statement", "target", "model", "cause"),
    [
        (" ", "modules", "baseline/copy", "empty"),
        (SOURCE, "groups", "baseline/copy", "no pair joins"),
        (SOURCE, "modules", "manual/m", "--out"),
        (SOURCE, "modules", "baseline/gold", "not offered"),
    ],
)
def test_bad_input(cli, statement, target, model, cause):
    done = cli("translate", statement, "--from", "vector spaces", "--to", target, "--model", model)
    assert done.status == 2 and cause in done.err
