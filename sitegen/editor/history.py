"""Saving edits and taking them back. A step is recorded before it is written, so no crash splits one."""

import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec

from sitegen.disk import remove_unfinished
from sitegen.editor.files import Change, content, put
from sitegen.editor.merging import rebased
from sitegen.editor.refusals import ConflictError

_MOST_STEPS = 1000
_TABLES = """
create table if not exists steps (number integer primary key, label text, undone integer, step blob);
create table if not exists requests (id text primary key, label text);
create table if not exists unwritten (changes blob);
"""


@dataclass(frozen=True)
class Step:
    label: str
    lecture: str | None
    time: float | None
    changes: tuple[Change, ...] = ()


def _packed(value: object) -> bytes:
    return zlib.compress(msgspec.msgpack.encode(value), 1)


class History:
    """Not for two threads at once."""

    def __init__(self, course: Path, path: Path) -> None:
        self._course, self._path = course, path
        self.written: dict[Path, bytes | None] = {}  # What we last put in each file.
        self.labels: tuple[str | None, str | None] = None, None
        try:
            self._finish_last_step()
        except sqlite3.DatabaseError:  # Damaged, like anything in a cache may be.
            path.unlink()
            self._finish_last_step()

    def _finish_last_step(self) -> None:
        course = self._course
        with self._database() as database:
            unwritten = database.execute("select changes from unwritten").fetchall()
            for (packed,) in unwritten:
                for change in msgspec.msgpack.decode(zlib.decompress(packed), type=list[Change]):
                    remove_unfinished((course / change.path).resolve())
                    with suppress(ConflictError):  # It was never acknowledged.
                        self._put(rebased(change, content(course / change.path)))
            database.execute("delete from unwritten")
            self.labels = _labels(database)

    @contextmanager
    def _database(self) -> Iterator[sqlite3.Connection]:
        """Opened each time, since the cache may be deleted at any moment."""
        self._path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(self._path)) as database, database:
            # The side files are what must survive a power cut, and they are flushed.
            database.executescript(f"pragma synchronous = off; {_TABLES}")
            yield database

    def answered(self, request: str) -> str | None:
        """The label of a request that was already carried out."""
        with self._database() as database:
            row = database.execute("select label from requests where id = ?", (request,)).fetchone()
        return row[0] if row else None

    def is_current(self, changes: Sequence[Change]) -> bool:
        return all(content(self._course / change.path) == change.before for change in changes)

    def record(self, request: str, step: Step) -> None:
        statements = [
            ("delete from steps where undone", ()),
            ("insert into steps values (null, ?, 0, ?)", (step.label, _packed(step))),
            ("delete from steps where number <= (select max(number) from steps) - ?", (_MOST_STEPS,)),
        ]
        self._write(request, step, statements if step.changes else [])

    def travel(self, request: str, back: bool) -> Step:
        """Undo or redo a step, and give the changes that this took."""
        with self._database() as database:
            row = _next(database, back)
        if not row:
            raise ConflictError(f"There is nothing to {'undo' if back else 'redo'}.")
        number, _, packed = row
        step = msgspec.msgpack.decode(zlib.decompress(packed), type=Step)
        wanted = (Change(c.name, c.after, c.before) if back else c for c in step.changes)
        try:
            step = replace(step, changes=tuple(rebased(c, content(self._course / c.path)) for c in wanted))
        except ConflictError:
            with self._database() as database:
                database.execute("delete from steps where number = ?", (number,))
                self.labels = _labels(database)
            raise
        self._write(request, step, [("update steps set undone = ? where number = ?", (back, number))])
        return step

    def _write(self, request: str, step: Step, statements: Sequence[tuple[str, tuple[object, ...]]]) -> None:
        with self._database() as database:
            database.execute("insert into unwritten values (?)", (_packed(step.changes),))
            database.execute("insert into requests values (?, ?)", (request, step.label))
            for statement in statements:
                database.execute(*statement)
            database.commit()
            try:
                for change in step.changes:
                    self._put(change)
            except OSError:
                self._take_back(request, step, database)
                raise
            database.execute("delete from unwritten")
            self.labels = _labels(database)

    def _take_back(self, request: str, step: Step, database: sqlite3.Connection) -> None:
        """The disk refused, so the page will send the edit again. Undoing its step changes nothing."""
        for change in step.changes:
            if content(self._course / change.path) != change.before:
                self._put(Change(change.name, change.after, change.before))
        database.execute("delete from unwritten")
        database.execute("delete from requests where id = ?", (request,))
        database.execute("delete from steps where step = ?", (_packed(step),))
        database.commit()

    def _put(self, change: Change) -> None:
        self.written[self._course / change.path] = change.after
        put(self._course / change.path, change.after)


def _next(database: sqlite3.Connection, back: bool) -> tuple[int, str, bytes] | None:
    choice = "not undone order by number desc" if back else "undone order by number"
    return next(database.execute(f"select number, label, step from steps where {choice} limit 1"), None)


def _labels(database: sqlite3.Connection) -> tuple[str | None, str | None]:
    """Of the steps to undo and to redo."""
    undo, redo = _next(database, back=True), _next(database, back=False)
    return undo[1] if undo else None, redo[1] if redo else None
