import pytest
from support.scope_runs import counts, metric, recorded, report_on, row

from jumpscope.runs.runner import run_plan
from jumpscope.scope.rewriting.accounts import Observed, fit_accounts
from jumpscope.scope.rewriting.experiment import plan

# The paper's table 15: for each pair, the rewrites that state the pin when abstracting and when
# specialising; then the log-likelihoods and lapses of its appendix G.
TABLE_15 = [
    ([(2, 37), (6, 12), (12, 4)], [-154.01, -132.78, -153.96], [0.50, 0.25, 0.50]),
    ([(8, 13), (9, 8), (29, 5)], [-150.26, -153.91, -147.22], [0.41, 0.50, 0.36]),
]
REWRITES = [45, 30, 36]
NATIVE = [(0, 30), (1, 10), (0, 25)]  # of 30, on the concrete side and on the general


@pytest.fixture
def meld(shared):
    return shared / "meld" / "adversarial_theorem_pairs_2.json"


@pytest.mark.parametrize(("stated", "likelihoods", "lapses"), TABLE_15)
def test_the_three_accounts(stated, likelihoods, lapses):
    cells = []
    for (up, down), n, (concrete, general) in zip(stated, REWRITES, NATIVE, strict=True):
        cells += [
            Observed(True, up, n, concrete / 30, general / 30),
            Observed(False, down, n, general / 30, concrete / 30),
        ]
    fits = fit_accounts(cells).values()
    assert [round(fit.log_likelihood, 2) for fit in fits] == likelihoods
    assert [round(fit.lapse, 2) for fit in fits] == lapses


def test_a_run_with_the_papers_counts_gives_the_papers_table(meld, out):
    chosen = plan(meld)
    scorable = [i.data for i in chosen.items() if i.data["pin"] and not i.data["excluded"]]
    stated, likelihoods, _ = TABLE_15[0]
    pairs = dict(zip(dict.fromkeys(item["pair"] for item in scorable), stated, strict=True))
    left = {(pair, side): pairs[pair][way] for pair in pairs for way, side in enumerate("ab")}
    sources = {item[side]: (item["pair"], side) for item in scorable for side in "ab"}

    def writer(prompt):
        cell = sources.get(prompt.split("Source statement: ")[1])
        if not left.get(cell):
            return "Nothing."
        left[cell] -= 1
        return r"A field; a finite, normalised measure; in $\mathbf{Set}$."

    run_plan(chosen, out, recorded("m", writer))
    report = report_on(out)
    assert counts(metric(report, "promotion")) == (20, 3 * 37)
    assert round(metric(report, "dsi")["value"], 1) == -29.7
    by_pair = report["tables"]["pin_presence"]["rows"]
    assert [round(r["DSI"]["value"], 1) for r in by_pair] == [-77.8, -20.0, 22.2, -29.7]
    assert [r["log L"] for r in report["tables"]["accounts"]["rows"]] == likelihoods
    native = report["tables"]["native_prose"]["rows"]
    assert [(r["Concrete side"]["hits"], r["General side"]["hits"]) for r in native] == NATIVE


def test_the_baselines_stand_at_the_ends_of_the_index(meld, out):
    run_plan(plan(meld, samples=1), out, ["baseline/copy", "baseline/gold"])
    report = report_on(out)
    assert [m["value"] for m in report["metrics"] if m["name"] == "dsi"] == [-100, 100]
    tests = row(report, "ladder_tests", Model="baseline/copy")
    assert (tests["b"], tests["c"]) == (0, 37)
