"""A dry run: what a plan would send, without sending it or writing to its folder."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from jumpscope.runs.experiment import Plan
from jumpscope.runs.messages import Reply
from jumpscope.runs.models.cast import ModelChoice, assemble
from jumpscope.runs.planning import join, plan_requests
from jumpscope.runs.store import scratch

_STAND_IN = "An answer of ordinary length. " * 12


@dataclass
class Forecast:
    model: str
    arm: str
    requests: int = 0
    input_tokens: int = 0  # estimated
    most_output_tokens: int = 0


def preview(
    plan: Plan,
    out: Path | str,
    models: ModelChoice | Sequence[ModelChoice] = (),
    judges: ModelChoice | Sequence[ModelChoice] = (),
) -> list[Forecast]:
    """The requests still to send, by model and arm. Re-asks and later turns cannot be foreseen."""
    cast = assemble(models, judges, plan.experiment)
    forecasts: dict[tuple[str, str], Forecast] = {}
    with scratch(copy_of=Path(out)) as store:
        join(store, plan, cast, str(out))
        # Judges are counted once the models' answers are stood in for.
        for names in (cast.models, cast.judges):
            plan_requests(store, plan.experiment)
            with store.transaction():
                for id, _, request in (p for model in names for p in store.pending(model)):
                    key = (request.slot.model, request.slot.arm)
                    forecast = forecasts.setdefault(key, Forecast(*key))
                    forecast.requests += 1
                    forecast.input_tokens += request.estimated_tokens
                    forecast.most_output_tokens += request.sampling.max_tokens
                    if cast.judges:
                        store.add_answer(id, Reply(_STAND_IN + id))
            if not cast.judges:
                break
    return list(forecasts.values())
