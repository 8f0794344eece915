"""A large run's last report, kept so that it need not be graded again while nothing has changed."""

import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any, cast

from jumpscope.files import PACKAGE, digest, folder_digest
from jumpscope.report.document import Finding, Metric, Picture, Plot, Report, Section, Table
from jumpscope.report.saving import replacing
from jumpscope.runs.store import reading
from jumpscope.stats.estimate import Estimate

FILE_NAME = "report.cache"
FEWEST_ANSWERS = 5000  # a smaller run is graded in a moment

_PARTS = (Report, Metric, Estimate, Section, Table, Plot, Picture, Finding)
_CLASSES = {part.__name__: part for part in _PARTS}


def cached_report(folder: Path, page: Path | None, build: Callable[[], Report]) -> Report:
    """What `build` returns. If it also writes a `page`, that has to be as it was left, too."""
    state = _state(folder)
    if state is None:
        return build()
    with suppress(OSError, ValueError, LookupError, TypeError):  # then it is built again
        kept = json.loads((folder / FILE_NAME).read_bytes(), object_hook=_revived)
        if kept["state"] == state and (page is None or kept["page"] == _stamp(page)):
            return cast("Report", kept["report"])
    report = build()
    if page and _state(folder) == state:  # no answer has arrived in the meantime
        with suppress(OSError), replacing(folder / FILE_NAME) as file:
            kept = {"state": state, "page": _stamp(page), "report": report}
            file.write(json.dumps(kept, default=_flattened))
    return report


def _state(folder: Path) -> str | None:
    """Covers all that a report depends on: the stored run, its label, and this package's code."""
    with reading(folder) as store:
        if sum(usage.answered for usage in store.usage().values()) < FEWEST_ANSWERS:
            return None
        return digest([store.content_digest(), str(folder), folder_digest(PACKAGE)])


def _stamp(page: Path) -> list[int]:
    status = page.stat()
    return [status.st_size, status.st_mtime_ns]


def _flattened(value: Any) -> object:
    if is_dataclass(value):
        own = {field.name: getattr(value, field.name) for field in fields(value)}
        return {"__class__": type(value).__name__, **own}
    if isinstance(value, Mapping):
        return dict(value)
    return value.tolist() if hasattr(value, "tolist") else list(value)  # NumPy's, or a collection


def _revived(record: dict[str, Any]) -> object:
    name = record.pop("__class__", None)
    if name == Estimate.__name__:
        record["lost"] = tuple(map(tuple, record["lost"]))
    return _CLASSES[name](**record) if name else record
