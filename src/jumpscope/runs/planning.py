"""Joining a plan to a store, and working out which requests its items need."""

import json
from collections.abc import Iterable
from itertools import islice
from typing import Any

from jumpscope.errors import InputError
from jumpscope.files import PACKAGE, folder_digest
from jumpscope.runs.experiment import Experiment, Json, Plan
from jumpscope.runs.models.cast import Cast
from jumpscope.runs.store import Store

_ITEMS_PER_COMMIT = 500
_PLANNED_BY = "planned_by"


def join(store: Store, plan: Plan, cast: Cast, where: str) -> None:
    """Start the run, or check that it is the one already here; then add the cast to it."""
    stored = store.setup() if store.version else None
    if stored is None or not (stored.models or stored.judges):
        store.start(plan)
    elif store.experiment != plan.experiment.name:
        raise InputError(f"{where} holds a {store.experiment} run; choose another --out")
    elif changes := list(setting_changes(stored.settings, plan.settings)):
        raise InputError(
            f"{where} was run with other settings: {'; '.join(changes)}."
            " Use the same ones, or choose another --out"
        )
    store.enrol(cast.models, cast.judges)
    # Another version may read the stored answers differently, and so need other re-asks or turns.
    if store.attachment(_PLANNED_BY) != (code := folder_digest(PACKAGE)):
        store.mark_all_stale()
        store.attach(_PLANNED_BY, code)


def plan_requests(store: Store, experiment: Experiment[Any]) -> None:
    setup, stale = store.setup(), iter(store.stale_items())
    while items := list(islice(stale, _ITEMS_PER_COMMIT)):
        with store.transaction():
            for item in items:
                case = store.case(setup, item)
                needed = (r for r in experiment.needs(case) if r.slot not in case.answers)
                store.add_requests(item, needed)


def setting_changes(stored: Json, wanted: Json) -> Iterable[str]:
    wanted = json.loads(json.dumps(wanted))
    for name in dict.fromkeys([*stored, *wanted]):
        if stored.get(name) != wanted.get(name):
            old, new = (json.dumps(settings.get(name)) for settings in (stored, wanted))
            values = f"was {old}, now {new}" if len(old + new) < 100 else "differs"
            yield f"{name.replace('_', '-')} {values}"
