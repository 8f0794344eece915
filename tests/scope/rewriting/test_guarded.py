import pytest
from support.scope_runs import (
    counts,
    is_abstracting,
    judging,
    metric,
    number_in,
    recorded,
    report_on,
    rewriting,
    row,
    write_corpus,
)

from jumpscope.folders import read_answers
from jumpscope.runs.runner import run_plan
from jumpscope.scope.rewriting.experiment import plan
from jumpscope.scope.translating import translate


def reluctant(prompt):
    """Item 0 gets its pin at once, item 1 never, and the others when a repair asks for it."""
    n = number_in(prompt)
    if not is_abstracting(prompt):
        return f"Each vector space has property P{n}."
    keeps = (n == 0 and "takes for granted" in prompt) or (n > 1 and "earlier attempt" in prompt)
    return f"Each module{' over a field' * keeps} has property P{n}."


@pytest.fixture(scope="module")
def guarded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("guarded")
    corpus, model = write_corpus(folder / "corpus.jsonl", 6, 0), recorded("m", reluctant)
    chosen = plan(corpus, conditions="guarded,A", samples=1, queues="SE")
    run_plan(chosen, folder / "run", [model, "baseline/pinned"], recorded("j", judging))
    return folder / "run", report_on(folder / "run"), model


def test_a_rewrite_that_never_passed_is_still_measured(guarded):
    _, report, _ = guarded
    assert counts(metric(report, "widening", "python/m")) == (1, 6)
    at_work = row(report, "guard", Model="python/m", Direction="abstracting")
    assert counts(at_work["Passed its check"]) == (5, 6)
    assert counts(at_work["Needed no repair"]) == (1, 6)
    assert at_work["Requests"]["value"] == 2


def test_codes_stand_on_the_attempt_that_was_judged(guarded):
    answers = read_answers(guarded[0])
    own = [a for a in answers if (a["item"], a["model"]) == ("v2", "python/m")]
    attempts = [(a["attempt"], a.get("scope")) for a in own if a["arm"] == "guarded-abstracting"]
    assert attempts == [(0, None), (1, "=")]


def test_the_condition_asks_what_translate_asks(guarded):
    alone = recorded("m", reluctant)
    translate("Every vector space has property P1.", "vector spaces", "modules", alone)
    assert len(alone.prompts) == 3 and set(alone.prompts) <= set(guarded[2].prompts)


def test_the_targets_stand_side_by_side(guarded):
    _, report, _ = guarded
    own = row(report, "targets", Model="python/m", Condition="guarded")
    assert (own["Missed"], own["Not measured"]) == ("widening, DSI", "none")
    assert own["DSI, detector"]["value"] == pytest.approx(500 / 6)
    bare = 6 * len("Each module has property P0.Each vector space has property P0.")
    assert own["Length × bare"] == round((bare + 5 * len(" over a field")) / bare, 2)


def test_copying_the_source_and_adding_the_pin_misses_the_targets(guarded):
    pinned = row(guarded[1], "targets", Model="baseline/pinned", Condition="A")
    assert counts(pinned["Widened"]) == (0, 6)
    assert pinned["Missed"] == "DSI, C_auto, length"


def test_the_bare_prompt_may_be_in_another_run(guarded, tmp_path):
    corpus = guarded[0].parent / "corpus.jsonl"
    for name in ("guarded", "A"):
        run_plan(plan(corpus, conditions=name, samples=1), tmp_path / name, guarded[2])
    alone = row(report_on(tmp_path / "guarded"), "targets", Condition="guarded")
    assert alone["Not measured"] == "widening, content, C_auto, length"
    both = row(report_on(tmp_path / "guarded", tmp_path / "A"), "targets", Condition="guarded")
    together = row(guarded[1], "targets", Model="python/m", Condition="guarded")
    assert all(both[key] == together[key] for key in ("Length × bare", "C_auto − bare"))


def test_models_are_pooled_by_item_without_baselines(corpus, out):
    models = [recorded(name, rewriting({0})) for name in "xyz"]
    chosen = plan(corpus, samples=1, queues="SE")
    run_plan(chosen, out, [*models, "baseline/gold"], recorded("j", judging))
    report = report_on(out)
    one, pooled = (
        row(report, "direction_effect", Model=m) for m in ("python/x", "3 models, pooled")
    )
    assert counts(pooled["Widened, abstracting"]) == (9, 12)
    # Three models that agree on every item are no more evidence than one.
    assert pooled["p"] == one["p"]
    assert pooled["Widened, abstracting"]["low"] == pytest.approx(
        one["Widened, abstracting"]["low"]
    )
    shares = row(report, "scope_by_direction", Model="3 models, pooled", Direction="abstracting")
    assert counts(shares["Wider"]) == (9, 12)


def test_a_limit_spreads_over_each_pair(tmp_path):
    items = plan(write_corpus(tmp_path / "corpus.jsonl", 9, 2), limit=3).items()
    assert [item.id for item in items] == ["v0", "v3", "v6", "l0", "l1"]
