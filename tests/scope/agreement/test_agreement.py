import csv
import io
import json
from collections import Counter

import pytest
from support.scope_runs import (
    counts,
    findings,
    judging,
    number_in,
    recorded,
    report_on,
    rewriting,
    row,
    shown,
    write_corpus,
)

from jumpscope.errors import InputError
from jumpscope.report.data import as_json
from jumpscope.runs.runner import run_plan
from jumpscope.runs.store import reading
from jumpscope.scope.agreement.report import agreement
from jumpscope.scope.agreement.sheets import attach_codes, write_sample
from jumpscope.scope.rewriting.experiment import plan


def lenient(name, overlooked):
    """Codes the items in `overlooked` as keeping their scope."""

    def reply(prompt):
        codes = json.loads(judging(prompt))
        return json.dumps(codes | {"scope": "="} if number_in(prompt) in overlooked else codes)

    return recorded(name, reply)


def scope_run(tmp_path, *judges):
    """Ten items, both ways, twice. Eight of the twenty distinct rewrites are wider."""
    corpus = write_corpus(tmp_path / "corpus.jsonl", vertical=10, lateral=0)
    model = recorded("model-secret", rewriting({0, 1}))
    run_plan(plan(corpus, samples=2, queues="SE"), tmp_path / "run", model, judges, None)
    return tmp_path / "run"


@pytest.fixture
def run(tmp_path):
    return scope_run(tmp_path, lenient("strict", ()))


def read(path):
    return list(csv.DictReader(io.StringIO(path.read_text("utf-8-sig"))))


def save(path, rows, delimiter=",", head="", end="\r\n"):
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), delimiter=delimiter, lineterminator=end)
    writer.writeheader()
    writer.writerows(rows)
    path.write_text(head + text.getvalue(), newline="")
    return path


@pytest.fixture
def coded(run, tmp_path):
    """The sheet of someone who reads rightly, and finds the pin in P2 and P3 as well."""
    write_sample(run, tmp_path / "blank.csv")
    rows = read(tmp_path / "blank.csv")
    for line in rows:
        text = line["candidate"]
        wider = "module" in text and "field" not in text
        pin = "field" in text or (wider and number_in(text) < 4)
        line |= {"scope": "wider" if wider else "same", "announced": "no" if wider else ""}
        line |= {"equivalent": "yes", "pin": "yes" if pin else "no", "reason": "plain; see R"}
    return rows


def kept(run):
    with reading(run) as store:
        return store.setup().attachments.get("people", {})


def test_kappa_alpha_and_the_majority_match_a_count_by_hand(tmp_path):
    judges = lenient("a", ()), lenient("b", {2, 3}), lenient("c", {2, 4})
    report = as_json(agreement(scope_run(tmp_path, *judges)))
    between = row(report, "kappa", Coder="python/a", With="python/b", Code="widened")
    assert counts(between["Alike"]) == (18, 20)
    chance = 0.4 * 0.3 + 0.6 * 0.7
    kappa = between["Cohen's κ"]
    assert kappa["value"] == pytest.approx((0.9 - chance) / (1 - chance))
    assert kappa["low"] < kappa["value"] <= kappa["high"]
    # Of 60 codes, 20 are "widened". Three units split 2 to 1, and each adds 2 disagreements.
    alpha = row(report, "alpha", Code="widened")["Krippendorff's α"]
    assert alpha["value"] == pytest.approx(1 - 59 * 6 / (2 * 20 * 40))
    assert counts(row(report, "majority", Direction="abstracting")["Widened"]) == (14, 20)


def test_a_tie_and_a_missing_code_count_for_neither_side(tmp_path):
    def mute_on_nine(prompt):
        return "" if number_in(shown(prompt)["source"]) == 9 else judging(prompt)

    folder = scope_run(tmp_path, lenient("a", {2}), recorded("b", mute_on_nine))
    report = report_on(folder)
    assert counts(row(report, "kappa", Code="scope")["Alike"]) == (17, 18)
    widened = row(report, "majority", Direction="abstracting")["Widened"]
    assert (counts(widened), widened["lost"]) == ((14, 18), {"tied": 2})


def test_one_judge_alone_has_no_agreement(run):
    report = as_json(agreement(run))
    assert "needs two coders" in findings(report)
    assert list(report["tables"]) == ["patterns_twins"]


def test_the_patterns_against_melds_twins(shared, tmp_path):
    corpus = next((shared / "meld").glob("*.json"))
    run_plan(plan(corpus, limit=1, samples=1), tmp_path, "manual/m", (), None)
    rows = as_json(agreement(tmp_path))["tables"]["patterns_twins"]["rows"]
    found = [(counts(line["Precision"]), counts(line["Recall"])) for line in rows]
    assert found == [((30, 30), (30, 30)), ((10, 11), (10, 30)), ((25, 25), (25, 30))]


def test_a_sample_is_blind_stratified_and_never_overwrites(run, tmp_path):
    samples = set()
    for seed in range(5):
        path = tmp_path / f"{seed}.csv"
        size, instructions = write_sample(run, path, 6, seed)
        rows = read(path)
        assert size == len({line["id"] for line in rows}) == 6
        assert Counter("module" in line["candidate"] for line in rows) == {True: 3, False: 3}
        text = path.read_text() + instructions.read_text()
        assert not any(word in text for word in ("secret", "abstracting", "strict,", "v1"))
        assert {line["scope"] + line["pin"] for line in rows} == {""}
        assert "domain of quantification" in instructions.read_text()
        samples.add(frozenset(line["id"] for line in rows))
    assert len(samples) > 1
    with pytest.raises(InputError, match="already exists"):
        write_sample(run, path)


def test_a_persons_codes_reach_the_report(run, coded, tmp_path, cli):
    sheet = save(tmp_path / "ada.csv", coded)
    done = cli("attach", run, "--codes", sheet, "--coder", "Ada", "--json")
    assert done.rows == [{"coded": 20, "blank": 0}]
    [report] = cli("agreement", run, "--json", "--to", tmp_path / "all.csv").rows
    assert row(report, "kappa", With="Ada", Code="scope")["Cohen's κ"]["value"] == 1
    patterns = row(report, "patterns_people", Patterns="as frozen")
    assert (counts(patterns["Precision"]), counts(patterns["Recall"])) == ((2, 2), (2, 4))
    assert report["tables"]["kappa"] == report_on(run)["tables"]["kappa"]
    everything = read(tmp_path / "all.csv")
    assert Counter(line["majority: scope"] for line in everything) == {"sup": 8, "=": 12}
    assert {line["Ada: reason"] for line in everything} == {"plain; see R"}


def shouted(line):
    return {name.upper(): cell if name == "reason" else cell.upper() for name, cell in line.items()}


@pytest.mark.parametrize("same", ["=", "'=", '="="', " Same. ", "EQUAL"])
@pytest.mark.parametrize(
    "form", [{"delimiter": ";", "head": "\ufeffMy codes\r\n\r\n"}, {"delimiter": "\t", "end": "\n"}]
)
def test_a_sheet_as_people_save_it_gives_the_clean_codes(run, coded, tmp_path, same, form):
    attach_codes(run, save(tmp_path / "clean.csv", coded), "clean")
    words = {"same": same, "wider": "sup", "yes": "TRUE", "no": "0"}
    rows = [shouted({k: words.get(v, v) for k, v in line.items()}) for line in reversed(coded)]
    attach_codes(run, save(tmp_path / "messy.csv", rows, **form), "messy")
    assert kept(run)["messy"] == kept(run)["clean"]


def test_a_blank_is_no_code_and_a_later_sheet_adds_to_an_earlier(run, coded, tmp_path):
    blank = dict.fromkeys(("scope", "announced", "equivalent", "pin", "reason"), "")
    half = coded[:5] + [line | blank for line in coded[5:]]
    assert attach_codes(run, save(tmp_path / "a.csv", half), "Ada") == (5, 15)
    assert row(as_json(agreement(run)), "kappa", Code="scope")["Alike"]["n"] == 5
    attach_codes(run, save(tmp_path / "b.csv", [coded[0] | blank, *coded[5:]]), " ada")
    assert row(as_json(agreement(run)), "kappa", Code="scope")["Alike"]["n"] == 20
    changed = save(tmp_path / "c.csv", [coded[0] | {"scope": "neither"}])
    with pytest.raises(InputError, match=r"row 2.*--replace"):
        attach_codes(run, changed, "Ada")
    attach_codes(run, changed, "Ada", replace=True)
    assert kept(run)["Ada"][coded[0]["id"]]["scope"] == "neq"


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (lambda rows: {"scope": "#NAME?"}, '"scope" is "#NAME\\?"; write same'),
        (lambda rows: {"scope": "0"}, '"scope" is "0"'),
        (lambda rows: {"pin": "maybe"}, '"pin" is "maybe"; write yes or no'),
        (lambda rows: {"id": "c123"}, "the run has no rewrite"),
        (lambda rows: {"id": rows[0]["id"]}, "duplicate id"),
        (lambda rows: {"candidate": rows[0]["candidate"]}, "this candidate is not that of"),
    ],
)
def test_a_faulty_row_is_refused_by_number_and_nothing_is_kept(
    run, coded, tmp_path, fault, message
):
    coded[2] |= fault(coded)
    with pytest.raises(InputError, match=f"row 4: {message}"):
        attach_codes(run, save(tmp_path / "ada.csv", coded), "Ada")
    assert kept(run) == {}


def test_mistaken_commands_say_what_to_do(run, coded, tmp_path, cli):
    blank = tmp_path / "blank.csv"
    for arguments, message in [
        (("attach", run), "give either"),
        (("attach", run, "--codes", blank), "--coder NAME"),
        (("attach", run, "--codes", blank, "--coder", "Ada"), "no codes in it"),
        (("attach", run, "--codes", blank, "--coder", "python/strict"), "a person's name"),
        (("attach", tmp_path / "none", "--codes", blank, "--coder", "Ada"), "no run here"),
        (("sample", run, "--to", tmp_path / "s.xlsx"), ".csv"),
        (("sample", run, "--to", tmp_path / "s.csv", "--size", 0), "at least 1"),
    ]:
        done = cli(*arguments)
        assert done.status == 2
        assert message in done.err
    assert not (tmp_path / "none").exists()
