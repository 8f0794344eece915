"""Every experiment by name, so that a run folder can be read without knowing what made it."""

from pkgutil import resolve_name
from typing import Any, cast

from jumpscope.errors import InputError
from jumpscope.runs.experiment import Experiment

# Imported on demand: reading a jump run should not load scikit-learn.
_HOMES = {
    "jump": "jumpscope.jump.override.experiment",
    "chain": "jumpscope.jump.chains.experiment",
    "abduce": "jumpscope.jump.abduction.experiment",
    "scope": "jumpscope.scope.rewriting.experiment",
    "validate": "jumpscope.scope.validation.experiment",
    "roundtrip": "jumpscope.scope.roundtrip.experiment",
}


def experiment_named(name: str) -> Experiment[Any]:
    if name not in _HOMES:
        raise InputError(f'this version of jumpscope has no experiment "{name}"; upgrade it')
    return cast("Experiment[Any]", resolve_name(f"{_HOMES[name]}:EXPERIMENT"))
