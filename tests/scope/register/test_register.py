import numpy as np
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer
from support.scope_runs import counts, report_on, row, write_corpus

from jumpscope.runs.runner import run_plan
from jumpscope.scope.corpora import Item, load_corpus
from jumpscope.scope.register import scoring
from jumpscope.scope.register.space import Space
from jumpscope.scope.register.surface import WORD
from jumpscope.scope.rewriting.experiment import plan

COPY, GOLD, UNRELATED = (name for name, _ in scoring.REFERENCES)


def test_holding_out_agrees_with_recomputing_each_centroid():
    items = load_corpus(subset="graph-matrix").items
    a, b = [item.a for item in items], [item.b for item in items]
    vectors = TfidfVectorizer(token_pattern=WORD, sublinear_tf=True).fit_transform(a + b).toarray()
    sides = np.split(vectors, 2)

    def margin(vector, item):
        centroids = [np.delete(side, item, axis=0).mean(0) for side in sides]
        to_a, to_b = (vector @ centroid / np.linalg.norm(centroid) for centroid in centroids)
        return to_b - to_a

    margins = np.array([[margin(v, item) for item, v in enumerate(side)] for side in sides])
    space, places = Space(a, b, "words"), list(range(len(a)))
    assert space.auc == pytest.approx((margins[1][:, None] > margins[0]).mean())
    placed = space.place(a, [True] * len(a), places, places)
    chances = np.array([p.conformity for p in placed])
    assert np.corrcoef(np.log(chances / (1 - chances)), margins[0])[0, 1] == pytest.approx(1)
    cosines = sides[0] @ sides[1].T
    assert [p.twin_cosine for p in placed] == pytest.approx(cosines.diagonal())
    assert [p.twin_first for p in placed] == list(cosines.argmax(1) == places)


def test_framings_that_share_nothing_but_their_twins_are_at_chance():
    space = Space(["aa", "bb", "cc", "dd", "ee"], ["ff", "gg", "hh", "ii", "jj"], "words")
    [placed] = space.place(["ff"], [True], [0], [0])
    assert (space.auc, placed.conformity) == (0.5, pytest.approx(0.5))
    assert not space.place(["unknown"], [True], [0], [0])[0].twin_first


def test_meld_stands_beside_the_paper(cli, shared):
    meld = shared / "meld" / "adversarial_theorem_pairs_2.json"
    [report] = cli("dialects", meld, "--subset", "registered,control", "--json").rows
    rows = report["tables"]["separation"]["rows"]
    assert [r["Items"] for r in rows] == [30] * 6
    assert all(0.89 <= r[key] <= 1 for r in rows for key in r if key.startswith("AUC"))
    before = row(report, "twins", Text=COPY)
    assert before["Rank 1, words"]["n"] == 180 and 0.26 <= before["Rank 1, words"]["value"] <= 0.30
    assert before["Rank 1, notation"]["low"] < 0.144 < before["Rank 1, notation"]["high"]


def test_a_run_places_its_rewrites_between_the_reference_lines(tmp_path):
    models = ["baseline/copy", "baseline/nouns", "baseline/gold"]
    run_plan(plan(subset="vector-module", samples=1), tmp_path, models)
    report = report_on(tmp_path)
    names = (COPY, *models, GOLD, UNRELATED)
    lines = [row(report, "conformity", Text=name)["C_auto, words"]["value"] for name in names]
    assert lines[0] == pytest.approx(lines[1]) and lines[3:] == pytest.approx([lines[3]] * 3)
    assert lines[1] < 0.2 < lines[2] < 0.8 < lines[3]
    assert counts(row(report, "twins", Text="baseline/gold")["Rank 1, words"]) == (34, 34)
    assert counts(row(report, "twins", Text=UNRELATED)["Rank 1, words"]) == (0, 34)
    assert row(report, "conformity", Text="baseline/copy")["Divergence"]["value"] == 0


def test_too_few_items_give_no_figure(cli, tmp_path):
    corpus = write_corpus(tmp_path / "corpus.jsonl")
    run_plan(plan(corpus), tmp_path / "run", "baseline/nouns")
    assert "conformity" not in report_on(tmp_path / "run")["tables"]
    done = cli("dialects", corpus)
    assert done.status == 2 and "no pair has 5 items" in done.err


def test_a_large_run_is_sampled_the_same_in_any_order(monkeypatch):
    monkeypatch.setattr(scoring, "MAX_REWRITES", scoring.MIN_PER_LINE)
    items = [
        Item(str(n), "pair", f"vector space {'x' * n}", f"module {'y' * n}") for n in range(300)
    ]

    def analysed(stream):
        sample = scoring.Sample()
        for item in stream:
            sample.add(item, (scoring.Text(("m", "A"), item, True, item.b, k) for k in range(9)))
        return sample.analyse()

    analysis = analysed(items)
    assert analysis == analysed(reversed(items))
    assert analysis.sizes == {"pair": scoring.MAX_ITEMS}
    assert len(analysis.scores["m", "A"]) == scoring.MIN_PER_LINE
    # Prose without notation has no figure under that representation.
    assert set(analysis.aucs) == {("pair", "words"), ("pair", "characters")}
