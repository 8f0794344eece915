"""A run folder's one SQLite file: settings, items, requests and raw answers. It holds no key."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from jumpscope.errors import InputError
from jumpscope.files import digest
from jumpscope.runs.experiment import Case, Item, Plan, Setup
from jumpscope.runs.messages import Answer, Reply, Request, Sampling, Slot, uncounted_tokens

FILE_NAME = "run.sqlite"
FORMAT_VERSION = 1
REGISTRATION = "registration"  # the name of that attachment
_PAGE = 200

_SCHEMA = (
    "CREATE TABLE run (experiment TEXT NOT NULL, settings TEXT NOT NULL, materials TEXT NOT NULL)",
    "CREATE TABLE roles (model TEXT NOT NULL, role TEXT NOT NULL, UNIQUE (model, role))",
    "CREATE TABLE items (id TEXT PRIMARY KEY, data TEXT NOT NULL)",
    # Items whose needs may have changed since their requests were last planned.
    "CREATE TABLE stale (item TEXT PRIMARY KEY)",
    "CREATE TABLE prompts (digest TEXT PRIMARY KEY, messages TEXT NOT NULL)",
    """CREATE TABLE requests (
        id TEXT PRIMARY KEY, item TEXT NOT NULL, model TEXT NOT NULL, arm TEXT NOT NULL,
        sample INTEGER NOT NULL, attempt INTEGER NOT NULL, about TEXT NOT NULL,
        prompt TEXT NOT NULL, temperature REAL, max_tokens INTEGER NOT NULL,
        UNIQUE (item, model, arm, sample, attempt, about))""",
    """CREATE TABLE answers (
        id TEXT PRIMARY KEY, finish_reason TEXT, input_tokens INTEGER, output_tokens INTEGER,
        details TEXT NOT NULL, text TEXT NOT NULL)""",
)
_REQUEST = "id, item, model, arm, sample, attempt, about, temperature, max_tokens, messages"
_REPLY = "text, finish_reason, input_tokens, output_tokens, details"
_REQUESTS = "requests JOIN prompts ON digest = prompt"
_UNANSWERED = "NOT EXISTS (SELECT 1 FROM answers WHERE answers.id = requests.id)"


class Pending(NamedTuple):
    id: str
    item: str
    request: Request


class Usage(NamedTuple):
    answered: int = 0
    unanswered: int = 0
    input_tokens: int = 0
    output_tokens: int = 0


class Store:
    def __init__(self, database: sqlite3.Connection) -> None:
        self.db = database

    @contextmanager
    def transaction(self) -> Iterator[None]:
        self.db.execute("BEGIN IMMEDIATE")
        with self.db:
            yield

    @property
    def version(self) -> int:
        """The format version; 0 until a run has been started here."""
        return int(self.db.execute("PRAGMA user_version").fetchone()[0])

    @property
    def experiment(self) -> str:
        return str(self.db.execute("SELECT experiment FROM run").fetchone()[0])

    def setup(self) -> Setup:
        settings, materials = self.db.execute("SELECT settings, materials FROM run").fetchone()
        roles = self.db.execute("SELECT model, role FROM roles ORDER BY rowid").fetchall()
        return Setup(
            json.loads(settings),
            json.loads(materials),
            models=tuple(model for model, role in roles if role == "model"),
            judges=tuple(model for model, role in roles if role == "judge"),
            attachments=self._attachments(),
        )

    def _attachments(self) -> dict[str, Any]:
        if not self.db.execute("SELECT 1 FROM sqlite_master WHERE name = 'attachments'").fetchone():
            return {}
        rows = self.db.execute("SELECT name, data FROM attachments")
        return {name: json.loads(data) for name, data in rows}

    def attachment(self, name: str) -> Any:
        return self._attachments().get(name)

    def attach(self, name: str, data: object) -> None:
        """Keep JSON `data` with the run, in place of what had this name."""
        with self.transaction():
            self.db.execute("CREATE TABLE IF NOT EXISTS attachments (name TEXT PRIMARY KEY, data)")
            self.db.execute("REPLACE INTO attachments VALUES (?, ?)", (name, json.dumps(data)))

    def start(self, plan: Plan) -> None:
        """Write a new run, all or nothing, in place of one that no model has joined."""
        with self.transaction():
            self.db.execute("DROP TABLE IF EXISTS attachments")
            for statement in _SCHEMA:
                self.db.execute(f"DROP TABLE IF EXISTS {statement.split()[2]}")
                self.db.execute(statement)
            run = (plan.experiment.name, json.dumps(plan.settings), json.dumps(plan.materials))
            self.db.execute("INSERT INTO run VALUES (?, ?, ?)", run)
            for item in plan.items():
                row = (item.id, json.dumps(item.data))
                if not self.db.execute("INSERT OR IGNORE INTO items VALUES (?, ?)", row).rowcount:
                    raise InputError(f'two items are named "{item.id}"; rename one')
            self.db.execute(f"PRAGMA user_version = {FORMAT_VERSION}")

    def enrol(self, models: Sequence[str], judges: Sequence[str]) -> None:
        roles = [(name, "model") for name in models] + [(name, "judge") for name in judges]
        with self.transaction():
            if self.db.executemany("INSERT OR IGNORE INTO roles VALUES (?, ?)", roles).rowcount:
                self.mark_all_stale()
            if judges:
                self._demote_idle_judges(named=judges)

    def _demote_idle_judges(self, named: Sequence[str]) -> None:
        """The first judge gives the headline figures, so a mistyped one must not stay first."""
        usage = self.usage()
        for judge in self.setup().judges:
            if judge not in named and not usage.get(judge, Usage()).answered:
                self.db.execute("REPLACE INTO roles VALUES (?, 'judge')", (judge,))

    def withdraw(self, model: str) -> None:
        """Take out a model that has no answers, such as a mistyped one."""
        with self.transaction():
            self.db.execute("DELETE FROM requests WHERE model = ?", (model,))
            self.db.execute("DELETE FROM roles WHERE model = ?", (model,))
            self.mark_all_stale()

    def case(self, setup: Setup, item: str) -> Case:
        (data,) = self.db.execute("SELECT data FROM items WHERE id = ?", (item,)).fetchone()
        rows = self.db.execute(
            f"SELECT {_REQUEST}, {_REPLY} FROM {_REQUESTS} JOIN answers USING (id)"
            " WHERE item = ? ORDER BY requests.rowid",
            (item,),
        )
        cast = setup.models + setup.judges  # another process may have added to it since
        answers = (Answer(r[0], _request(r), _reply(r[10:])) for r in rows if r[2] in cast)
        return Case(setup, Item(item, json.loads(data)), {a.request.slot: a for a in answers})

    def cases(self, setup: Setup) -> Iterator[Case]:
        for (item,) in self.db.execute("SELECT id FROM items ORDER BY rowid").fetchall():
            yield self.case(setup, item)

    def items(self) -> Iterator[Item]:
        for id, data in self.db.execute("SELECT id, data FROM items ORDER BY rowid"):
            yield Item(id, json.loads(data))

    def prompt_digests(self) -> Iterator[tuple[str, str, set[str]]]:
        """For each item and model, the digests of the prompts planned so far."""
        query = "SELECT item, model, group_concat(prompt) FROM requests GROUP BY item, model"
        return ((item, model, set(all.split(","))) for item, model, all in self.db.execute(query))

    def mark_all_stale(self) -> None:
        self.db.execute("INSERT OR IGNORE INTO stale SELECT id FROM items")

    def stale_items(self) -> list[str]:
        query = "SELECT id FROM items WHERE id IN stale ORDER BY rowid"
        return [item for (item,) in self.db.execute(query)]

    def add_requests(self, item: str, requests: Iterable[Request]) -> None:
        """Plan what an item needs. A slot that is already planned keeps its first wording."""
        for request in requests:
            prompt = digest(request.messages)
            # The id covers the wording, so answers to another run's prompts cannot be imported,
            # and it is opaque, so it tells a judge nothing.
            id = "r" + digest([item, request.slot, prompt, request.sampling])
            row = (id, item, *request.slot, prompt, *request.sampling)
            insert = "INSERT OR IGNORE INTO requests VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
            if self.db.execute(insert, row).rowcount:
                messages = json.dumps(request.messages)
                self.db.execute("INSERT OR IGNORE INTO prompts VALUES (?, ?)", (prompt, messages))
        self.db.execute("DELETE FROM stale WHERE item = ?", (item,))

    def pending(self, model: str, *, shuffled: bool = False) -> Iterator[Pending]:
        """A model's unanswered requests, a page at a time, as planned or in a blind order."""
        key = "id" if shuffled else "requests.rowid"
        last: str | int = "" if shuffled else 0
        while rows := self.db.execute(
            f"SELECT {_REQUEST}, {key} FROM {_REQUESTS} WHERE {key} > ? AND model = ?"
            f" AND {_UNANSWERED} ORDER BY {key} LIMIT {_PAGE}",
            (last, model),
        ).fetchall():
            yield from (Pending(row[0], row[1], _request(row)) for row in rows)
            last = rows[-1][-1]

    def has_request(self, id: str) -> bool:
        return bool(self.db.execute("SELECT 1 FROM requests WHERE id = ?", (id,)).fetchone())

    def reply_to(self, id: str) -> Reply | None:
        row = self.db.execute(f"SELECT {_REPLY} FROM answers WHERE id = ?", (id,)).fetchone()
        return _reply(row) if row else None

    def add_answer(self, id: str, reply: Reply) -> None:
        reply = storable(reply)
        tokens = (reply.input_tokens, reply.output_tokens)
        self.db.execute(
            "INSERT INTO answers VALUES (?, ?, ?, ?, ?, ?)",
            (id, reply.finish_reason, *tokens, json.dumps(reply.details), reply.text),
        )
        self.db.execute("INSERT OR IGNORE INTO stale SELECT item FROM requests WHERE id = ?", (id,))

    def usage(self) -> dict[str, Usage]:
        rows = self.db.execute(
            "SELECT model, count(answers.id), count(*) - count(answers.id), total(input_tokens),"
            " total(output_tokens) FROM requests LEFT JOIN answers USING (id) GROUP BY model"
        )
        return {model: Usage(*map(int, counts)) for model, *counts in rows}

    def content_digest(self) -> str:
        """Of what is stored, wherever SQLite has put it. A request's id covers the rest of it."""
        content = sha256(repr((self.experiment, self.setup())).encode())
        for rows in ("* FROM items", "id FROM requests", "* FROM answers"):
            for row in self.db.execute(f"SELECT {rows} ORDER BY rowid"):
                content.update(repr(row).encode())
        return content.hexdigest()

    def uncounted_tokens(self, model: str) -> int:
        """An estimate for those of a model's answers whose tokens no server reported."""
        rows = self.db.execute(
            f"SELECT {_REQUEST}, {_REPLY} FROM {_REQUESTS} JOIN answers USING (id) WHERE model = ?"
            " AND NOT (ifnull(input_tokens, 0) AND ifnull(output_tokens, 0))",
            (model,),
        )
        return sum(uncounted_tokens(_request(row), _reply(row[10:])) for row in rows)


def storable(reply: Reply) -> Reply:
    """A reply may hold half a surrogate pair, which UTF-8 cannot, and details that JSON cannot."""
    text, reason = (
        s and s.encode(errors="replace").decode() for s in (reply.text, reply.finish_reason)
    )
    details = json.loads(json.dumps(reply.details, default=str), parse_constant=str)
    return replace(reply, text=text or "", finish_reason=reason, details=details)


@contextmanager
def reading(folder: Path, experiment: str | None = None) -> Iterator[Store]:
    """An existing run, of this `experiment` if one is named. It may be under way elsewhere."""
    missing = InputError(f"{folder}: no run here; name a folder made by `jumpscope run --out`")
    if not (folder / FILE_NAME).is_file():
        raise missing
    with _connected(folder) as store:
        if not store.version:
            raise missing
        if experiment not in (None, store.experiment):
            raise InputError(f"{folder} holds a {store.experiment} run; name a {experiment} run")
        yield store


@contextmanager
def amending(folder: Path, experiment: str) -> Iterator[Store]:
    """An existing run of this `experiment`, for writing."""
    with reading(folder, experiment):
        pass  # `writing` would start a folder where there is none
    with writing(folder) as store:
        yield store


@contextmanager
def writing(folder: Path) -> Iterator[Store]:
    """A run, new or old, under a lock that dies with this process."""
    from filelock import FileLock, Timeout

    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder}: this is a file; name a folder for the run")
    folder.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(folder / "run.lock").acquire(blocking=False)
    except Timeout:
        raise InputError(f"{folder}: another process is running here; wait for it") from None
    with lock, _connected(folder) as store:
        # The log makes a commit cheap, and lets readers in while the run goes on.
        store.db.execute("PRAGMA journal_mode = WAL")
        store.db.execute("PRAGMA synchronous = NORMAL")
        try:
            yield store
        finally:
            with suppress(sqlite3.OperationalError):  # a reader is in, or the disk is full
                store.db.execute("PRAGMA busy_timeout = 0")
                store.db.execute("PRAGMA journal_mode = DELETE")


@contextmanager
def scratch(copy_of: Path | None = None) -> Iterator[Store]:
    """A store that vanishes on closing: a copy of a folder's run, or empty if it has none."""
    with closing(_connect("")) as database:
        if copy_of and (copy_of / FILE_NAME).is_file():
            with _connected(copy_of) as original:
                original.db.backup(database)
        yield Store(database)


@contextmanager
def _connected(folder: Path) -> Iterator[Store]:
    path = folder / FILE_NAME
    try:
        with closing(_connect(str(path))) as database:
            store = Store(database)
            if store.version > FORMAT_VERSION:
                raise InputError(f"{path}: written by a later jumpscope; upgrade to open it")
            yield store
    except sqlite3.DatabaseError as error:
        no_room = any(words in str(error) for words in ("disk is full", "disk I/O error"))
        raise InputError(f"{path}: {error}{'; check the free space' * no_room}") from None


def _connect(path: str) -> sqlite3.Connection:
    # The runner's thread and the caller's take turns; they never use it at once.
    return sqlite3.connect(path, timeout=60, isolation_level=None, check_same_thread=False)


def _request(row: Sequence[Any]) -> Request:
    return Request(Slot(*row[2:7]), tuple(json.loads(row[9])), Sampling(*row[7:9]))


def _reply(row: Sequence[Any]) -> Reply:
    return Reply(row[0], row[1], row[2], row[3], json.loads(row[4]))
