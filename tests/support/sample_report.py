"""A report of made-up figures that has every kind of block, and awkward text."""

from dataclasses import replace

from jumpscope.report.document import (
    Entry,
    Finding,
    Metric,
    Passage,
    Picture,
    Plot,
    Report,
    Section,
    Table,
)
from jumpscope.stats.estimate import Estimate
from jumpscope.stats.intervals import binomial, difference, rate

AWKWARD = "<script>alert(1)</script> [bold]x[/] :smile: \x1b[2J & 50%_#{$}^~\\input"
MODELS = [
    "made-up/small",
    "made-up/large",
    "openai/some-lab/A-Very-Long-Name-70B-Instruct@http://localhost:8000/v1",
]
GRADES = ["admissible", "kan", "valid_other", "truncated"]


def sample_report(models=MODELS, text=AWKWARD):
    def share(model, shift):
        return binomial((models.index(model) * 17 + shift * 7 + 5) % 55, 54)

    metrics = [
        metric
        for m in models
        for metric in (
            Metric(m, "accuracy", replace(share(m, 0), lost=(("truncated", 3), ("empty", 0)))),
            Metric(m, "kd", rate([(0, 6)] * 9), "Kan-default rate KD"),
            Metric(m, "dsi", difference([((1, 4), (5, 6))] * 9, "points")),
            Metric(m, "chance", Estimate(8e-7, 9, mark="upper bound")),
            Metric(m, "control", Estimate(None, 0)),
        )
    ]
    wide = Table(
        "wide",
        "Rates by level (κ, →, −)",
        ["model", "arm", *(f"level {level}" for level in range(6)), "p", "passed"],
        [
            [m, "jump", *(share(m, s) for s in range(6)), Estimate(1e-40, 9, unit="p"), True]
            for m in models
        ],
        note="Made-up figures.",
        headline=True,
    )
    odd = Table(
        "odd", text, [text, "n"], [[text, -3], ["=1+1", float("nan")], ["[a]", 10**40]], text
    )
    levels = {m: {f"level {s}": share(m, s) for s in range(3)} for m in models}
    parts = {
        g: {m: binomial(n, 54) for m in models} for g, n in zip(GRADES, (30, 14, 9, 1), strict=True)
    }
    plots = [
        Plot("bars", "Accuracy by level", "level", "accuracy", levels),
        Plot("lines", "The same as lines", "level", "accuracy", levels, "lines"),
        Plot("stacked", "Kinds of answer", "model", "share of replies", parts, "stacked"),
        Plot(
            "odd", text, text, text, {text: {text: Estimate(-20.0, 9, -45.0, 5.0, unit="points")}}
        ),
    ]
    circle = '<svg viewBox="0 0 20 20" width="40"><circle cx="10" cy="10" r="8"/></svg>'
    findings = [
        Finding("No claim is licensed.", "warning"),
        Finding("It passed.", "good"),
        Finding(text),
    ]
    sections = [
        Section("Results", [*findings, wide, odd]),
        Section("Plots", [*plots, Picture("circle", "A circle", circle)]),
    ]
    return Report(
        "A sample report", metrics, sections, f"Methods: α ≥ 0.8. {text}", {"passed": True}
    )


def sample_entry(number):
    rewrite = rf"Let $F$ be a \textbf{{field}} and $x_{{{number % 50}}} \in \mathbb R^n$. "
    rewrite += r"Then \[\sum_i \frac{a_i}{2} < 1\]"
    return Entry(
        f"item {number}",
        {"model": MODELS[number % 3], "grade": GRADES[number % 4], "item": f"id-{number}"},
        [
            Passage("Prompt", f"Question {number}?\nB = {{p, q}}\n{AWKWARD}"),
            Passage(
                "Answer",
                f"{rewrite} (reply {number}.)",
                math=True,
                highlight=r"F$ be a \textbf{field}",
            ),
        ],
    )
