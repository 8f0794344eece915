"""Registration: a file that freezes a study by hash, and a run's departures from it."""

import json
import logging
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from jumpscope.errors import InputError
from jumpscope.files import PACKAGE, digest, folder_digest, parse_json, read_text, validated
from jumpscope.report.document import Finding, Section, Table
from jumpscope.report.plain import printable
from jumpscope.runs.experiment import GradedRun, Json, Plan, Setup
from jumpscope.runs.models.cast import Cast, ModelChoice, assemble
from jumpscope.runs.planning import join, plan_requests, setting_changes
from jumpscope.runs.store import REGISTRATION, Store, scratch

log = logging.getLogger("jumpscope")

_SHOWN_IN_A_WARNING = 5

Departure = tuple[str, str]  # what departs, and how


class Registration(BaseModel):
    model_config = ConfigDict(extra="forbid")

    format: Literal[1]
    experiment: str
    written: str
    jumpscope: str
    methods: str  # for a reader; the hashes are what is compared
    models: list[str]
    judges: list[str]
    settings: dict[str, Any]
    materials: dict[str, str]  # templates, patterns and codebooks
    tests: str  # the code of the statistical tests and intervals
    code: str  # the whole package, with its graders
    items: dict[str, str]
    prompts: dict[str, list[str]]  # by item: those that depend on no reply


def write_registration(
    plan: Plan,
    file: Path | str,
    models: ModelChoice | Sequence[ModelChoice] = (),
    judges: ModelChoice | Sequence[ModelChoice] = (),
) -> str:
    """Freeze `plan` in a new file, and return the file's SHA-256. No model is called."""
    path, cast = Path(file), assemble(models, judges, plan.experiment)
    if path.exists():
        raise InputError(f"{path} exists, and a registration is never replaced; name a new file")
    with scratch() as store:
        join(store, plan, cast, str(path))
        plan_requests(store, plan.experiment)
        setup = store.setup()
        unanswered = GradedRun("", setup, map(plan.experiment.grade, store.cases(setup)))
        prompts: dict[str, set[str]] = defaultdict(set)
        for item, _, digests in store.prompt_digests():
            prompts[item] |= digests
        registration = Registration(
            format=1,
            experiment=plan.experiment.name,
            written=datetime.now(UTC).isoformat(timespec="seconds"),
            jumpscope=version("jumpscope"),
            methods=plan.experiment.report([unanswered]).methods,
            models=list(setup.models),
            judges=list(setup.judges),
            settings=dict(setup.settings),
            materials=_digests(setup.materials),
            tests=folder_digest(PACKAGE / "stats"),
            code=folder_digest(PACKAGE),
            items={item.id: digest(item.data) for item in store.items()},
            prompts={item: sorted(digests) for item, digests in prompts.items()},
        )
    content = (json.dumps(registration.model_dump(), indent=1) + "\n").encode()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    return sha256(content).hexdigest()


class Registrar:
    """Brings a registration file into a run's folder."""

    def __init__(self, path: Path, plan: Plan, where: str) -> None:
        data = parse_json(read_text(path), str(path))
        registered = validated(Registration, data, f"{path} is no file of `run --register`")
        if registered.experiment != plan.experiment.name:
            raise InputError(f"{path} registers `run {registered.experiment}`; name another file")
        self.plan, self.where = plan, where
        self.registered, self.sha256 = (
            registered.model_dump(),
            sha256(path.read_bytes()).hexdigest(),
        )

    def join(self, store: Store, cast: Cast) -> None:
        """As `planning.join`. Once a folder has answers, it keeps its registration for good."""
        answers = sum(usage.answered for usage in store.usage().values()) if store.version else 0
        kept = store.attachment(REGISTRATION) if answers else None
        if kept and kept["registered"] != self.registered:
            raise InputError(f"{self.where} keeps another registration; choose another --out")
        join(store, self.plan, cast, self.where)
        if not kept:
            record = {"registered": self.registered, "sha256": self.sha256}
            store.attach(REGISTRATION, {**record, "earlier_answers": answers})
        plan_requests(store, self.plan.experiment)
        if found := departures(store):
            log.warning("%s", printable(_warning(self.where, found)))


def departures(store: Store) -> list[Departure]:
    """Every way in which a registered run's design is not the registered one."""
    setup = store.setup()
    kept = setup.attachments[REGISTRATION]
    registered = Registration(**kept["registered"])
    items = {item.id: digest(item.data) for item in store.items()}
    late = f"the registration joined the run after {kept['earlier_answers']:,} answers"
    return [
        *([("timing", late)] if kept["earlier_answers"] else []),
        *_in_cast("model", registered.models, setup.models),
        *_in_cast("judge", registered.judges, setup.judges),
        *(("setting", change) for change in setting_changes(registered.settings, setup.settings)),
        *_in_digests("material", registered.materials, _digests(setup.materials)),
        *_in_code(registered),
        *_in_digests("item", registered.items, items),
        *_in_prompts(registered.prompts, store, setup),
    ]


def registration_section(
    hashes: Mapping[str, str], found: Mapping[str, Sequence[Departure]]
) -> Section:
    """Both arguments are keyed by the registered runs' labels."""
    findings = [
        Finding(_warning(label, own), "warning")
        if own
        else Finding(f"{label} follows its registration (SHA-256 {hashes[label]}).", "good")
        for label, own in found.items()
    ]
    rows = [[label, *departure] for label, own in found.items() for departure in own]
    note = " ".join(f"{label}: SHA-256 {sha}." for label, sha in hashes.items())
    table = Table("departures", "Departures", ["run", "in", "departure"], rows, note)
    return Section("Registration", [*findings, table] if rows else findings)


def _warning(label: str, found: Sequence[Departure]) -> str:
    shown = [f"{what}: {how}" for what, how in found[:_SHOWN_IN_A_WARNING]]
    if more := len(found) - len(shown):
        shown.append(f"and {more:,} more, in the full report")
    return f"{label} departs from its registration: {'; '.join(shown)}."


def _in_cast(role: str, registered: Sequence[str], actual: Sequence[str]) -> Iterator[Departure]:
    yield from _in_names(role, registered, actual)
    # The first judge gives the headline figures.
    if role == "judge" and actual and actual[0] in registered[1:]:
        yield role, f"{actual[0]} comes first, in place of {registered[0]}"


def _in_names(
    what: str, registered: Collection[str], actual: Collection[str]
) -> Iterator[Departure]:
    yield from ((what, f"{name} is left out") for name in registered if name not in actual)
    yield from ((what, f"{name} is added") for name in actual if name not in registered)


def _in_digests(what: str, registered: Json, actual: Json) -> Iterator[Departure]:
    yield from _in_names(what, registered, actual)
    for name, value in registered.items():
        if actual.get(name, value) != value:
            yield what, f"{name} is changed"


def _in_code(registered: Registration) -> Iterator[Departure]:
    """Grades and tests are worked out on reading, so it is today's code that counts."""
    versions = f"registered with {registered.jumpscope}, read with {version('jumpscope')}"
    if registered.tests != folder_digest(PACKAGE / "stats"):
        yield "tests", f"the code of the statistical tests is changed ({versions})"
    if registered.code != folder_digest(PACKAGE):
        yield "code", f"jumpscope is changed, so grades and tables may be ({versions})"


def _in_prompts(
    registered: Mapping[str, Sequence[str]], store: Store, setup: Setup
) -> Iterator[Departure]:
    asked_first = setup.models or setup.judges
    for item, model, digests in store.prompt_digests():
        if model in asked_first and not digests.issuperset(registered.get(item, ())):
            yield "prompt", f"{model} is not given every registered prompt of {item}"


def _digests(materials: Json) -> dict[str, str]:
    return {name: digest(value) for name, value in materials.items()}
