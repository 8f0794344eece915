"""The progress bar, on standard error."""

import sys
import time

SECONDS_BETWEEN_LINES = 30.0


class Progress:
    """Counts answers. On a terminal it draws a bar; in a log it writes a line now and then."""

    def __init__(self) -> None:
        from rich import progress
        from rich.console import Console

        console = Console(file=sys.stderr)
        self.bar = progress.Progress(
            progress.BarColumn(),
            progress.MofNCompleteColumn(),
            progress.TextColumn("answers, {task.fields[tokens]:,} tokens"),
            progress.TimeRemainingColumn(),
            console=console,
            transient=True,
            refresh_per_second=4,
            disable=not (console.is_terminal or console.is_jupyter),
        )
        self.task = self.bar.add_task("", total=None, tokens=0)
        self.last_line = time.monotonic()

    def expect(self, answered: int, total: int, tokens: int) -> None:
        self.bar.update(self.task, completed=answered, total=total, tokens=tokens)

    def advance(self, tokens: int) -> None:
        self.bar.update(self.task, advance=1, tokens=tokens)
        if self.bar.disable and time.monotonic() - self.last_line >= SECONDS_BETWEEN_LINES:
            self.last_line, task = time.monotonic(), self.bar.tasks[0]
            print(f"{task.completed:,}/{task.total:,} answers, {tokens:,} tokens", file=sys.stderr)
