"""Agreement as a section of a scope report, as a report of its own, and as a spreadsheet."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from jumpscope.report.document import Block, Finding, Report, Section, Table
from jumpscope.report.spreadsheet import write_csv
from jumpscope.runs.experiment import GradedRun
from jumpscope.runs.store import reading
from jumpscope.scope.agreement import tables
from jumpscope.scope.agreement.sheets import stored_units
from jumpscope.scope.agreement.tables import Panel
from jumpscope.scope.agreement.units import people_of, units_of
from jumpscope.scope.corpora.sheets import new_file
from jumpscope.scope.rewriting.grading import GradedItem, grade
from jumpscope.scope.rewriting.study import study_of

_TABLES: list[tuple[Callable[[Panel], tables.Rows], Table]] = [
    (
        tables.kappas,
        Table(
            "kappa",
            "Agreement of two coders",
            ["Coder", "With", "Code", "Alike", "Cohen's κ"],
            [],
            "Over the distinct rewrites that both coded, resampled by item. κ is undefined where "
            "only one code occurs. The flag counts only where both saw a change of scope. On "
            "widening the scope paper has 1.000 between judges and 0.900 with an expert.",
        ),
    ),
    (
        tables.alphas,
        Table(
            "alpha",
            "Agreement of all coders",
            ["Code", "Krippendorff's α"],
            [],
            "Nominal, over the distinct rewrites that two or more coded.",
        ),
    ),
    (
        tables.adjudicated,
        Table(
            "majority",
            "By majority",
            ["Model", "Condition", "Direction", "Widened", "Narrowed", "scope_ok", "Equivalent"],
            [],
            "The code of more than half of the judges and people who gave one. A tie is no code.",
        ),
    ),
    (
        tables.patterns_against_people,
        Table(
            "patterns_people",
            "The pin patterns against a person's reading",
            ["Coder", "Patterns", "Precision", "Recall"],
            [],
            "The scope paper has precision 14/14 and recall 0.52.",
        ),
    ),
    (
        tables.patterns_against_twins,
        Table(
            "patterns_twins",
            "The pin patterns against the corpus twins",
            ["Pair", "Precision", "Recall"],
            [],
            "Over the whole corpus, taking every general side to state the pair's hypothesis and "
            "no concrete side to. A general side that omits it counts against recall. The starter "
            "corpus was written to match the patterns, so it is no test of them. The scope "
            "paper has 10/10 and 10/11, by a method that it does not give.",
        ),
    ),
]


def watch(runs: Sequence[GradedRun[GradedItem]]) -> tuple[list[GradedRun[GradedItem]], list[Panel]]:
    """The same runs, and a panel for each that fills as the run's cases are read."""
    panels = [
        Panel(run.label, study_of(run.setup), run.setup.judges, tuple(people_of(run.setup)))
        for run in runs
    ]

    def stream(run: GradedRun[GradedItem], panel: Panel) -> Iterable[GradedItem]:
        people = people_of(run.setup)
        for case in run.cases:
            if people or len(panel.judges) > 1:
                panel.units.extend(unit for unit, _ in units_of(case, people))
            yield case

    watched = zip(runs, panels, strict=True)
    return [replace(run, cases=stream(run, panel)) for run, panel in watched], panels


def agreement_tables(panels: Sequence[Panel]) -> Iterator[Table]:
    """Those that have rows. Call it once the watched runs have been read."""
    several = len(panels) > 1
    for rows_of, table in _TABLES:
        if rows := [[*[p.label] * several, *row] for p in panels for row in rows_of(p)]:
            yield replace(table, columns=[*["Run"] * several, *table.columns], rows=rows)


def agreement(folder: Path | str) -> Report:
    """How far a scope run's judges and people agree, and how well the pin patterns read."""
    with reading(Path(folder), "scope") as store:
        setup = store.setup()
        [run], panels = watch([GradedRun(str(folder), setup, map(grade, store.cases(setup)))])
        for _ in run.cases:
            pass
    blocks: list[Block] = [replace(table, headline=True) for table in agreement_tables(panels)]
    if len(panels[0].coders) < 2:
        advice = "Run again with another --judge, or see `jumpscope sample --help`."
        blocks.insert(0, Finding(f"Agreement needs two coders. {advice}"))
    return Report("Agreement", [], [Section("Agreement", blocks)])


def write_codes(folder: Path | str, path: Path | str) -> None:
    """Write each distinct rewrite as a row of CSV: the majority's codes, then every coder's."""
    path = new_file(path, (".csv",))
    names = ("scope", "flag", "equiv", "truth", "pin")
    with reading(Path(folder), "scope") as store:
        setup = store.setup()
        cells = [(judge, name) for judge in setup.judges for name in names[:-1]]
        asked = ("scope", "flag", "equiv", "pin", "reason")
        cells += [(person, name) for person in people_of(setup) for name in asked]
        columns = ["id", "item", "direction", "source", "candidate"]
        columns += [f"{coder}: {name}" for coder, name in [("majority", n) for n in names] + cells]
        rows = (
            [
                *(unit.id, unit.item, rewrite.task.direction, rewrite.source, rewrite.text),
                *map(unit.adjudicated, names),
                *(unit.code(coder, name) for coder, name in cells),
            ]
            for unit, rewrite in stored_units(store)
        )
        write_csv(path, columns, rows)
