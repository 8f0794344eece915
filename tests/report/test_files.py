import csv
import json
import shutil
import subprocess
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from pylatexenc.latexencode import get_builtin_uni2latex_dict
from support.sample_report import AWKWARD, MODELS, sample_report

from jumpscope.report.data import as_json
from jumpscope.report.document import Finding, Report, Section, Table
from jumpscope.report.files import write_for_paper
from jumpscope.report.latex import escape
from jumpscope.report.spreadsheet import write_csv
from jumpscope.stats.estimate import Estimate


def read(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_json_has_a_row_for_each_metric_and_no_nan():
    data = json.loads(json.dumps(as_json(sample_report()), allow_nan=False))
    first = data["metrics"][0]
    assert len(data["metrics"]) == 15
    assert (first["model"], first["name"], first["value"]) == (MODELS[0], "accuracy", 5 / 54)
    assert (first["hits"], first["n"], first["lost"]["truncated"]) == (5, 54, 3)
    assert first["low"] < first["value"] < first["high"]
    assert data["metrics"][4]["value"] is None
    assert [row["n"] for row in data["tables"]["odd"]["rows"]] == [-3, None, 10**40]
    assert data["findings"][0] == {"text": "No claim is licensed.", "tone": "warning"}
    assert data["passed"] is True


def test_json_loses_nothing_to_repeated_names_and_takes_numpy():
    table = Table("t", "", ["n", "n"], [[1, 2]])
    extra = {"more": {"count": np.int64(3), "rate": Estimate(np.float64("nan"), 0)}}
    data = as_json(Report("", [], [Section("", [table, table])], extra=extra))
    assert data["tables"]["t_2"]["rows"] == [{"n": 1, "n_2": 2}]
    assert json.loads(json.dumps(data, allow_nan=False))["more"]["count"] == 3


def test_csv_keeps_text_as_text_and_numbers_as_numbers(tmp_path):
    cells = ["=1+1", "+x", "-x", "@x", " =x", "\t=x", -1.5, 3, None, "=", 'κ, "a"\nb', "a;=b"]
    write_csv(path := tmp_path / "new" / "a.csv", ["=head"], ([cell] for cell in cells))
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    assert [row["'=head"] for row in read(path)] == [
        *(f"'{cell}" for cell in cells[:6]),
        "-1.5",
        "3",
        "",
        *cells[-3:],
    ]


def test_a_failed_write_leaves_the_old_file(tmp_path):
    (path := tmp_path / "a.csv").write_text("old")
    with pytest.raises(ZeroDivisionError):
        write_csv(path, ["a"], ([1 / n] for n in (1, 0)))
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_files_for_a_paper(tmp_path):
    written = write_for_paper(sample_report(), tmp_path)
    assert written == sorted(path for path in tmp_path.rglob("*") if path.is_file())
    first = read(tmp_path / "tables/metrics.csv")[0]
    assert (float(first["value"]), first["n"], first["lost"]) == (5 / 54, "54", "3 truncated")
    assert read(tmp_path / "tables/wide.csv")[1]["level 0 hits"] == "22"
    assert r"\toprule" in (tmp_path / "tables/wide.tex").read_text()
    roots = [ElementTree.parse(path).getroot().tag for path in written if path.suffix == ".svg"]
    assert roots == ["{http://www.w3.org/2000/svg}svg"] * 5


def test_keys_cannot_leave_the_folder_or_collide(tmp_path):
    tables = [Table(key, "", ["a"], [[1]]) for key in ("../a/b", "a:b", "A B", "")]
    write_for_paper(Report("", [], [Section("", tables)]), tmp_path)
    names = {path.stem for path in (tmp_path / "tables").glob("*.csv")}
    assert names == {"a-b", "a-b_2", "A-B_3", "unnamed"}


def test_latex_escapes_commands_and_ligatures():
    assert escape(r"\input{x} --k") == r"\textbackslash{}input\{x\} -{}-k"


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
def test_everything_compiles_under_pdflatex(tmp_path):
    every_character = " ".join(map(chr, [*range(256), *get_builtin_uni2latex_dict(), 0x1F600]))
    report = sample_report()
    long = Table("long", "Long", ["*", "n"], [[f"[{n}] {AWKWARD}", n] for n in range(60)])
    more = Section("", [long, Table("none", "", ["a"], []), Finding(every_character)])
    write_for_paper(replace(report, sections=[*report.sections, more]), tmp_path)
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-draftmode", "all.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, timeout=120, check=False)
    assert done.returncode == 0, done.stdout[-1000:]
