"""The verbs in `--help`, by topic."""

from typing import Any

from typer.core import TyperGroup

TOPICS = {
    "Experiments": "run report answers export import power",
    "Puzzles": "certify count verify show generate family chain prompt grade",
    "Checking a rewrite": "check translate",
    "Corpora and judges": "corpus framings dialects base-rates rewrites sample attach agreement",
    "Other tools": "dataset lm-eval-tasks",
}


class ByTopic(TyperGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        for topic, names in TOPICS.items():
            with formatter.section(topic):
                formatter.write_dl(
                    [(name, self.commands[name].get_short_help_str(200)) for name in names.split()]
                )
