"""Several runs side by side: what their models are called, and how their settings differ."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, Literal

from jumpscope.report.document import Finding
from jumpscope.runs.experiment import G, GradedRun


def labelled(
    runs: Sequence[GradedRun[G]], role: Literal["models", "judges"] = "models"
) -> Iterator[tuple[GradedRun[G], dict[str, str]]]:
    """Each run with a label for each model: its name, and its folder if it is in several runs."""
    runs_of = Counter(model for run in runs for model in getattr(run.setup, role))
    for run in runs:
        models = getattr(run.setup, role)
        yield run, {m: m if runs_of[m] == 1 else f"{m} ({run.label})" for m in models}


def mixed_settings(runs: Sequence[GradedRun[Any]]) -> list[Finding]:
    first, *others = every = [run.setup.settings for run in runs]
    names = dict.fromkeys(name for settings in every for name in settings)
    mixed = [name for name in names if any(other.get(name) != first.get(name) for other in others)]
    text = f"These runs differ in their settings: {', '.join(mixed).replace('_', '-')}."
    return [Finding(text, "warning")] if mixed else []
