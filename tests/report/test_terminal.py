import pytest
from support.sample_report import sample_report

from jumpscope.report.cells import number, positions, word
from jumpscope.report.document import Plot, Report, Section, Table
from jumpscope.report.terminal import print_report
from jumpscope.stats.estimate import Estimate
from jumpscope.stats.intervals import binomial


@pytest.fixture
def printed(capsys, monkeypatch):
    def call(report, width=80, **options):
        monkeypatch.setenv("COLUMNS", str(width))
        monkeypatch.delenv("FORCE_COLOR", raising=False)
        print_report(report, **options)
        return capsys.readouterr().out

    return call


@pytest.mark.parametrize("width", [20, 40, 80, 200])
def test_no_figure_is_cut_at_any_width(printed, width):
    report = sample_report()
    out = printed(report, width)
    (table,) = (block for block in report.blocks if getattr(block, "headline", False))
    for cell in [*(m.estimate for m in report.metrics), *(c for r in table.rows for c in r[2:])]:
        assert all(part in out for part in word(cell)[:3])
    assert "…" not in out
    assert width < 80 or max(map(len, out.splitlines())) <= width


def test_losses_marks_and_findings_are_shown(printed):
    out = printed(sample_report())
    for text in ("3 truncated", "upper bound", "8.0e-7", "1.0e-40", "Warning: No claim"):
        assert text in out
    assert "0 empty" not in out


def test_text_is_neither_markup_nor_control_codes(printed):
    out = printed(sample_report(), 200, everything=True)
    assert "\x1b" not in out
    assert out.count(r"[bold]x[/] :smile: \x1b[2J") == 6


def test_other_tables_wait_to_be_asked_for(printed):
    assert "=1+1" not in printed(sample_report())
    assert "=1+1" in printed(sample_report(), everything=True)


@pytest.mark.parametrize("second_judge", ["manual/frontier-judge", "manual/another-judge"])
def test_every_part_of_a_wide_table_tells_its_rows_apart(printed, second_judge):
    judges = {"abstracting": "manual/frontier-judge", "specialising": second_judge}
    rows = [["manual/frontier", "A", j, way, *[binomial(16, 45)] * 6] for way, j in judges.items()]
    columns = ["Model", "Condition", "Judge", "Direction", *"uvwxyz"]
    table = Table("t", "T", columns, rows, headline=True)
    out = printed(Report("", [], [Section("", [table])]))
    assert out.count("specialising") == out.count("Direction") == out.count("─\n") > 1
    assert out.count("Model: manual/frontier, Condition: A") == 1
    assert max(map(len, out.splitlines())) <= 80


def test_an_empty_report(printed):
    report = Report("Empty", [], [Section("", [Table("t", "T", ["a"], [], headline=True)])])
    assert "Nothing to show yet" in printed(report)


@pytest.mark.parametrize(
    ("value", "unit", "text"),
    [
        (1e-40, "share", "1.0e-40"),
        (-0.25, "share", "-25.0%"),
        (0.0024, "p", "0.0024"),
        (1.1e-73, "p", "1.1e-73"),
        (0.0, "p", "<1e-300"),
        (0.9, "number", "0.900"),
        (-154.012, "number", "-154.01"),
        (138691, "number", "138,691"),
        pytest.param(7 * 10**5000, "number", "7.00e5000", id="huge"),
        (float("inf"), "number", "–"),
    ],
)
def test_numbers(value, unit, text):
    assert number(value, unit) == text


def test_a_narrow_interval_at_the_edge_keeps_its_width():
    assert word(binomial(0, 100_000)).interval == "[0.0%, 3.7e-5]"
    assert word(binomial(100_000, 100_000)).interval == "[99.996%, 100.0%]"


def test_positions_missing_from_the_first_series_keep_their_place():
    series = {name: dict.fromkeys(name, Estimate(0, 1)) for name in ("13", "123", "34")}
    assert positions(Plot("", "", "", "", series)) == list("1234")
