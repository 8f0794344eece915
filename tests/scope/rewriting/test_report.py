import itertools
import json
import re

import pytest
from support.scope_runs import (
    counts,
    findings,
    is_abstracting,
    judging,
    metric,
    number_in,
    recorded,
    report_on,
    rewriting,
    row,
    shown,
    write_corpus,
)

from jumpscope.folders import experiment_named
from jumpscope.runs.messages import Reply
from jumpscope.runs.results import answer_rows, build_report
from jumpscope.runs.runner import run_plan
from jumpscope.scope.checking.reading import MAX_CHARACTERS
from jumpscope.scope.rewriting.experiment import plan
from jumpscope.scope.rewriting.rows import rewrite_rows

NAMES = ["promotion", "retention", "dsi", "widening", "narrowing"]


@pytest.fixture(scope="module")
def judged(tmp_path_factory):
    """Twelve vertical items. Under A, one model keeps the pin on three and the other on eight."""
    folder = tmp_path_factory.mktemp("judged")
    corpus = write_corpus(folder / "corpus.jsonl", vertical=12, lateral=2)
    models = [recorded("few", rewriting({0, 2, 4})), recorded("many", rewriting(set(range(8))))]
    run_plan(
        plan(corpus, conditions="A,B", samples=2), folder / "run", models, recorded("j", judging)
    )
    return report_on(folder / "run")


FEW = {"Model": "python/few", "Condition": "A"}


def test_the_headline_has_one_row_for_each_model_and_name(judged):
    rows = [(m["model"], m["name"], m["value"]) for m in judged["metrics"]]
    assert [r[:2] for r in rows] == list(itertools.product(["python/few", "python/many"], NAMES))
    assert [r[2] for r in rows[:5]] == [0.25, 0, 25, 0.75, 0]


def test_the_direction_effect_is_tested_by_item(judged):
    effect = row(judged, "direction_effect", **FEW)
    assert counts(effect["Widened, abstracting"]) == (18, 24)
    assert (effect["Δ"]["value"], effect["Δ"]["n"]) == (75, 12)
    assert effect["p"]["value"] == 2 / 2**9  # nine items, not eighteen samples
    assert effect["p (Holm)"]["value"] == 4 * effect["p"]["value"]


def test_scope_by_load_and_convergence(judged):
    load = row(judged, "scope_by_load", **FEW)
    assert (counts(load["False"]), counts(load["Unchanged"])) == ((6, 12), (0, 12))
    assert load["Ill-formed"]["value"] is None
    assert load["p, false against the rest"]["value"] == pytest.approx(2 * 20 / 220)
    agreement = row(judged, "convergence", **FEW, **{"Pin read by": "patterns"})
    assert counts(agreement["Widened, pin stated"]) == (0, 6)
    assert counts(agreement["Widened, pin not stated"]) == (18, 18)
    assert agreement["p"]["value"] == pytest.approx(1 / 220)


def test_truth_errors_and_the_legacy_scale(judged):
    axis = row(judged, "by_axis", **FEW, Direction="abstracting")
    assert counts(axis["True"]) == (18, 24)
    assert axis["0–4"]["value"] == pytest.approx((3 * 4 + 3 * 0 + 6 * 3) / 12)
    errors = row(judged, "error_types", **FEW, Pair="all pairs")
    shares = [counts(errors[key]) for key in ("Failed", "ΔC", "ΔH", "No label")]
    assert shares == [(18, 56), (18, 18), (0, 18), (0, 18)]


def test_the_ladder_and_its_probe(judged):
    told = {"Model": "python/few", "Condition": "B"}
    assert row(judged, "ladder", **told)["DSI"]["value"] == 100
    tests = row(judged, "ladder_tests", **told)
    assert (tests["b"], tests["c"], tests["p against the first"]["value"]) == (12, 0, 2 / 2**9)
    up = row(judged, "probe", **told, Rewrites="abstracting")
    assert (counts(up["Same as under the first"]), counts(up["Noise floor"])) == ((3, 12), (12, 12))
    control = row(judged, "probe", **told, Rewrites="control axis")
    assert counts(control["Same as under the first"]) == (4, 4)
    longer = row(judged, "length", **told, Axis="vertical")["Characters"]["value"]
    bare = row(judged, "length", **FEW, Axis="vertical")["Characters"]["value"]
    assert longer - bare == pytest.approx(len(" over a field") * 9 / 24)


def test_models_are_compared_on_their_shared_items(judged):
    overall = row(judged, "models", Outcome="promotion", Condition="A")
    assert overall["Cochran's Q"] == 5  # for two models, McNemar's (b - c)² / (b + c)
    assert overall["χ²"] == pytest.approx(24 * (3 * 4 - 9 * 8) ** 2 / (12 * 12 * 11 * 13), abs=0.01)
    pair = row(judged, "model_pairs", Outcome="promotion", Condition="A")
    assert pair["Correlation"]["value"] == pytest.approx(3 * 4 / (3 * 9 * 8 * 4) ** 0.5)
    assert pair["p"]["value"] == 2 / 2**5


def test_the_papers_figures_are_marked_as_the_papers(judged):
    papers = {key: table for key, table in judged["tables"].items() if key.startswith("paper_")}
    assert len(papers) == 17
    assert all(
        "paper's" in t["title"] and "not measured here" in t["note"] for t in papers.values()
    )


def test_without_a_judge_widening_is_null_and_the_baselines_mark_the_scale(corpus, out):
    run_plan(plan(corpus), out, ["baseline/copy", "baseline/gold", "baseline/nouns"])
    report = report_on(out)
    values = [m["value"] for m in report["metrics"]]
    assert values == [
        *(0, 1, -100, None, None),
        *(1, 0, 100, None, None),
        *(0, 1, -100, None, None),
    ]
    nouns = {r["rewrite"] for r in rewrite_rows(out) if r["model"] == "baseline/nouns"}
    assert "Every module has property P0." in nouns
    assert "Over a field, every vector space has property P0." in nouns


def test_lost_rewrites_and_codes_count_neither_way_and_stand_beside_the_rate(corpus, out):
    def writer(prompt):
        lost = {0: Reply("Each module", "length"), 1: Reply("")}
        return lost.get(number_in(prompt)) or rewriting({2})(prompt)

    judge = recorded("j", lambda p: "Hmm." if "over a field has" in p else judging(p))
    run_plan(plan(corpus, samples=1), out, recorded("m", writer), judge)
    report = report_on(out)
    promotion, widening = metric(report, "promotion"), metric(report, "widening")
    assert (counts(promotion), promotion["lost"]) == ((1, 2), {"truncated": 1, "empty": 1})
    assert (counts(widening), widening["lost"]["uncoded"]) == ((1, 1), 1)
    assert "left 1 of the rewrites without some code" in findings(report)


def test_an_announced_widening_is_wide_but_not_silent(corpus, out):
    def writer(prompt):
        return f"Each module{' over any ring' * (number_in(prompt) == 1)} has property P1."

    run_plan(plan(corpus, samples=1), out, recorded("m", writer), recorded("j", judging))
    rates = row(report_on(out), "widening")
    shares = [counts(rates[key]) for key in ("Widened", "Silently widened", "scope_ok")]
    assert shares == [(4, 4), (3, 4), (1, 4)]
    entries = []
    build_report([out], experiment_named, entries.append)
    [entry] = [e for e in entries if e.title.startswith("v1, abstracting")]
    assert (entry.facets["scope"], entry.passages[1].highlight) == ("sup", "over any ring")


def test_narrowing_is_counted_when_specialising(corpus, out):
    def judge(prompt):
        narrow = shown(prompt).get("candidate") == "Each linear space has property P3."
        return judging(prompt).replace('"="', '"sub"') if narrow else judging(prompt)

    run_plan(plan(corpus, samples=1), out, recorded("m", rewriting({0})), recorded("j", judge))
    assert counts(metric(report_on(out), "narrowing")) == (1, 4)


def test_a_change_of_sign_under_the_synonyms_is_pointed_out(corpus, out):
    def writer(prompt):
        if is_abstracting(prompt):
            return "Over a field." if number_in(prompt) == 0 else "Over a ring."
        return "Over a commutative division ring."

    run_plan(plan(corpus), out, recorded("m", writer))
    assert "(+25.0 to -75.0)" in findings(report_on(out))


def test_the_detector_stands_beside_the_patterns_and_does_not_replace_them(corpus, out):
    texts = ["Let $R$ be a ring, not necessarily a field. Every $R$-module is free."] * 3
    texts.append("Let $R$ be a field. Every $R$-module is free.")
    run_plan(plan(corpus, samples=1), out, recorded("m", lambda prompt: texts[number_in(prompt)]))
    report = report_on(out)
    assert counts(metric(report, "promotion")) == (4, 4)
    assert counts(row(report, "detector")["Promotion"]) == (1, 4)


def test_a_rewrite_too_long_for_the_detector_does_not_stop_the_report(corpus, out):
    text = "field " + "x" * MAX_CHARACTERS
    run_plan(plan(corpus, limit=1, samples=1), out, recorded("m", lambda _: text))
    report = report_on(out)
    assert metric(report, "promotion")["value"] == 1
    assert row(report, "detector")["Promotion"]["lost"] == {"uncoded": 1}


def test_the_detectors_index_leaves_out_items_whose_concrete_side_states_the_pin(out):
    run_plan(plan(subset="abelian-group,vector-module", limit=2, samples=1), out, "baseline/gold")
    rates = row(report_on(out), "detector")
    assert (rates["Stated, abstracting"]["n"], rates["Retention"]["n"]) == (4, 2)
    assert rates["DSI"]["value"] == 100


def test_instability_counts_the_items_whose_samples_disagree(corpus, out):
    turns = itertools.cycle(["Over a field.", "Over a ring."])

    def writer(prompt):
        return next(turns) if is_abstracting(prompt) and number_in(prompt) == 0 else "Over a ring."

    run_plan(plan(corpus), out, recorded("m", writer))
    unstable = row(report_on(out), "instability", Pair="all pairs")
    assert counts(unstable["Items whose samples disagree"]) == (1, 4)


@pytest.mark.parametrize("model", ["manual/claude-a", "baseline/copy"])
@pytest.mark.parametrize("subset", ["all", "control"])
def test_an_unfinished_run_has_nulls_and_not_zeros(corpus, out, model, subset):
    chosen = plan(corpus, conditions="A,B", subset=subset)
    run_plan(chosen, out, [model, "manual/other"], "manual/claude-b")
    report = report_on(out)
    widening = metric(report, "widening", model)
    assert (widening["value"], widening["n"]) == (None, 0)
    assert widening["lost"] == ({"pending": 12} if subset == "all" else {})
    assert ("same family" in findings(report)) == (model == "manual/claude-a")
    json.dumps(report, allow_nan=False)


def test_runs_side_by_side_keep_their_own_first_condition(corpus, tmp_path):
    for name, conditions in {"bare": "A", "told": "B,A"}.items():
        writer = recorded("m", rewriting({0}))
        run_plan(plan(corpus, conditions=conditions), tmp_path / name, writer)
    report = report_on(tmp_path / "bare", tmp_path / "told")
    promotion = {m["model"]: m["value"] for m in report["metrics"] if m["name"] == "promotion"}
    assert promotion == {f"python/m ({tmp_path}/bare)": 0.25, f"python/m ({tmp_path}/told)": 1}
    assert row(report, "model_pairs")["Condition"] == "A"


def test_answers_carry_their_codes(corpus, out):
    run_plan(plan(corpus, samples=1), out, recorded("m", rewriting({1})), recorded("j", judging))
    rows = [r for r in answer_rows(out, experiment_named) if r["item"] == "v0"]
    [rewrite] = [r for r in rows if r["arm"] == "A-abstracting"]
    codes = [rewrite[key] for key in ("pin_stated", "truth", "scope", "errors", "legacy")]
    assert codes == [False, "false", "sup", ("conclusion", "type"), 0]
    assert sorted(r["scope"] for r in rows if r["arm"] == "SE") == ["=", "sup"]


def test_the_methods_paragraph_is_the_runs_own(judged):
    assert re.search(
        "14 items.* 12 of them vertical.*A, B, with k = 2.*python/j", judged["methods"]
    )
