"""Requests out and answers in, as plain rows or in OpenAI's and Anthropic's batch formats."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

from jumpscope.errors import InputError
from jumpscope.files import Row, read_csv, read_json_lines
from jumpscope.runs.experiment import Experiment
from jumpscope.runs.messages import Reply
from jumpscope.runs.models.endpoints import PROVIDERS
from jumpscope.runs.models.failures import CallFailed
from jumpscope.runs.models.wire import ANTHROPIC, BROKEN, OPENAI, read_response, request_body
from jumpscope.runs.planning import plan_requests
from jumpscope.runs.store import Pending, reading, storable, writing

Format = Literal["plain", "openai", "anthropic"]


@dataclass
class Imported:
    added: int = 0
    repeated: int = 0
    conflicts: list[str] = field(default_factory=list)  # the places of rows that were not taken
    failed: list[str] = field(default_factory=list)  # calls that gave no answer: place and cause
    unanswered: int = 0


def export_requests(
    folder: Path | str,
    *,
    format: Format = "plain",
    model: str | None = None,
    omit_temperature: bool = False,
) -> Iterator[Row]:
    """The unanswered requests, in an order that tells a judge nothing."""
    with reading(Path(folder)) as store:
        usage = store.usage()
        if model is not None and model not in usage:
            raise InputError(f'{folder} has no requests for "{model}"; it has {", ".join(usage)}')
        models = [name for name in usage if usage[name].unanswered and model in (None, name)]
        if format != "plain" and len(models) > 1:
            raise InputError(f"a batch is for one model; add --model, one of {', '.join(models)}")
        for name in models:
            for pending in store.pending(name, shuffled=True):
                if omit_temperature:
                    sampling = pending.request.sampling._replace(temperature=None)
                    pending = pending._replace(request=replace(pending.request, sampling=sampling))
                yield _exported(pending, format)


def _exported(pending: Pending, format: Format) -> Row:
    id, _, request = pending
    slot = request.slot
    if format == "plain":
        row = {"id": id, "model": slot.model, "arm": slot.arm, "sample": slot.sample}
        text = {"messages": list(request.messages), "prompt": request.prompt}
        return row | text | request.sampling._asdict()
    body = request_body(slot.model.partition("/")[2], request, PROVIDERS[format].token_field)
    if format == "anthropic":
        return {"custom_id": id, "params": body}
    return {"custom_id": id, "method": "POST", "url": f"/v1{OPENAI.path}", "body": body}


def import_answers(
    folder: Path,
    file: Path,
    note: str,
    experiment_named: Callable[[str], Experiment[Any]],
    *,
    omit_temperature: bool = False,
) -> Imported:
    """Store a file's answers: all of them, or none if a row is bad. Stored ones never change."""
    with reading(folder) as store:
        experiment = experiment_named(store.experiment)
    is_table = file.suffix.lower() in (".csv", ".tsv")
    rows = read_csv(file, ("id", "text")) if is_table else read_json_lines(file)
    origin: Row = {"imported": note or "no note given"}
    if omit_temperature:
        origin["sent"] = {"temperature": None}
    result = Imported()
    with writing(folder) as store:
        with store.transaction():
            for where, row in rows:
                id = str(row.get("custom_id") or row.get("id") or "").strip().lower()
                if not id:
                    raise InputError(f'{where}: no "id"; nothing was imported')
                if not (id.isascii() and store.has_request(id)):
                    raise InputError(
                        f'{where}: {folder} has no request "{id}"; nothing was imported'
                    )
                try:
                    reply = storable(_reply_in(row, where, is_table))
                except CallFailed as failure:
                    result.failed.append(f"{where}: {str(failure)[:200]}")
                    continue
                if (stored := store.reply_to(id)) is None:
                    store.add_answer(id, replace(reply, details={**reply.details, **origin}))
                    result.added += 1
                elif (stored.text, stored.status) == (reply.text, reply.status):
                    result.repeated += 1
                else:
                    result.conflicts.append(where)
        plan_requests(store, experiment)
        result.unanswered = sum(usage.unanswered for usage in store.usage().values())
    return result


def _plain_reply(row: Row, where: str) -> Reply:
    """A plain row's `text` and optional `finish_reason`."""
    text, finish_reason = row.get("text"), row.get("finish_reason") or None
    if not isinstance(finish_reason, str | None):
        raise InputError(f'{where}: "finish_reason" must be text, such as "stop" or "length"')
    if not (isinstance(text, str) or ("text" in row and text is None and finish_reason)):
        raise InputError(f'{where}: "text" must hold the reply, as text')
    return Reply(text or "", finish_reason or "stop")


def _reply_in(row: Row, where: str, is_table: bool) -> Reply:
    if "custom_id" not in row or "text" in row:
        reply = _plain_reply(row, where)
        if is_table and not reply.text and reply.status == "empty":
            raise CallFailed("rejected", "left blank")
        if str(reply.finish_reason).lower() in BROKEN:
            raise CallFailed("faulty", f'the call ended with "{reply.finish_reason}"')
        return reply
    match row:
        case {"result": {"type": "succeeded", "message": message}}:
            return read_response(ANTHROPIC, 200, message)
        case {"result": {"type": ending, **more}}:
            raise CallFailed("faulty", f"{ending} {more.get('error', '')}".strip())
        case {"response": {"status_code": int(status), "body": body}}:
            return read_response(OPENAI, status, body)
        case {"error": error} if error:
            raise CallFailed("faulty", str(error))
    raise InputError(f"{where}: no result in this row; import the batch's output, not its input")
