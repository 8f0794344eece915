"""The options that every `run` verb shares, and what happens once a verb has made its plan."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Literal, TypeVar

from jumpscope.cli.app import run_app

if TYPE_CHECKING:
    from jumpscope.runs.experiment import Plan

Planner = TypeVar("Planner", bound=Callable[..., "Plan"])


def run_verb(
    name: str, *, example: str, roles: tuple[Literal["model", "judge"], ...] = ("model",)
) -> Callable[[Planner], Planner]:
    """Make `jumpscope run NAME` from a function that turns its own options into a plan."""
    return run_app.command(name, epilog=f"Example: {example}")
