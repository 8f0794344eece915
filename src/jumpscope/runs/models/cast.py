"""The models and judges that one command names, sorted by how each is reached."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from jumpscope.errors import InputError
from jumpscope.runs.experiment import Experiment
from jumpscope.runs.messages import Reply, Request
from jumpscope.runs.models.endpoints import PROVIDERS, Address, find_endpoints, parse_address
from jumpscope.runs.models.function import Function

ModelChoice = str | Function | Callable[..., Any]


class Callee(Protocol):
    """A model that can be called: once for each `ask`, which may raise `CallFailed`."""

    model: str

    async def ask(self, request: Request) -> Reply: ...

    async def close(self) -> None: ...


@dataclass(frozen=True)
class Cast:
    models: tuple[str, ...]
    judges: tuple[str, ...]
    members: dict[str, Address | Function]

    @property
    def baselines(self) -> list[str]:
        return [model for model in self.members if model.startswith("baseline/")]

    def callees(
        self, base_url: str | None, api_key_env: Sequence[str], timeout: float
    ) -> list[Callee]:
        members = self.members.values()
        callees: list[Callee] = [member for member in members if isinstance(member, Function)]
        hosted = [m for m in members if isinstance(m, Address) and m.provider in PROVIDERS]
        for model, endpoint in find_endpoints(hosted, base_url, api_key_env).items():
            from jumpscope.runs.models.hosted import HostedModel

            callees.append(HostedModel(model, endpoint, timeout))
        return callees


def assemble(
    models: ModelChoice | Sequence[ModelChoice],
    judges: ModelChoice | Sequence[ModelChoice],
    experiment: Experiment[Any],
) -> Cast:
    members: dict[str, Address | Function] = {}

    def admit(
        choices: ModelChoice | Sequence[ModelChoice], baselines: Collection[str]
    ) -> tuple[str, ...]:
        if isinstance(choices, str) or not isinstance(choices, Sequence):
            choices = [choices]
        admitted = [_member(choice, baselines) for choice in choices]
        for member in admitted:
            if _identity(members.setdefault(member.model, member)) != _identity(member):
                raise InputError(f'two different models are named "{member.model}"; rename one')
        return tuple(dict.fromkeys(member.model for member in admitted))

    cast = Cast(
        admit(models, experiment.baselines), admit(judges, experiment.scripted_judges), members
    )
    if not members:
        raise InputError("name at least one model")
    return cast


def _member(choice: ModelChoice, baselines: Collection[str]) -> Address | Function:
    if not isinstance(choice, str):
        return choice if isinstance(choice, Function) else Function(choice)
    address = parse_address(choice)
    if address.provider == "baseline" and address.name not in baselines:
        offered = ", ".join(f"baseline/{name}" for name in baselines) or "none"
        raise InputError(
            f"{address.model} is not offered in this role; the baselines for it: {offered}"
        )
    return address


def _identity(member: Address | Function) -> object:
    return member.function if isinstance(member, Function) else member
