"""The store: all that waits is committed as one synced batch, and then its frames go out.

SQLite is used only in threads. Queries have a connection of their own, so none delays a commit.
"""

import logging
import shutil
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Hashable, Iterator
from contextlib import nullcontext, suppress
from math import inf
from typing import Any, Protocol, TypeVar, TypeVarTuple

import apsw
import trio

from sixes_protocol.errors import Refusal
from sixes_server.store.database import first_row, transaction
from sixes_server.store.outbox import Batch, Link, Outbox, Write, as_json
from sixes_server.store.storage_errors import StorageError, diagnose, reading

_RETRY_SECONDS = 1.0
_QUERIES_AT_ONCE = 64  # Each holds on to the batches that are made while it waits.

_Arguments = TypeVarTuple("_Arguments")
_Found = TypeVar("_Found")

log = logging.getLogger("sixes")


class Listener(Protocol):
    def settle(self) -> None:
        """Finish whatever belongs in the batch that is about to be committed."""

    def cannot_save(self, why: Refusal) -> None: ...

    def saving_again(self) -> None: ...

    def rejected(self, write: Write, batch: Batch) -> None:
        """The database is sound and will never take this write, which has been dropped."""


class Store:
    def __init__(
        self,
        writer: apsw.Connection,
        reader: apsw.Connection,
        largest_frame: int,
        unix_time: Callable[[], float] = time.time,
        monotonic: Callable[[], float] = time.monotonic,
        in_thread: Callable[..., Awaitable[Any]] = trio.to_thread.run_sync,
    ) -> None:
        self._writer = writer
        self.reader = reader  # Once the server has started, only `read` may use it.
        self.unix_time = unix_time
        self._monotonic = monotonic
        self._in_thread = in_thread
        self._path = writer.filename
        with reading():
            self._uptime_offset = first_row(reader, "SELECT seconds FROM uptime")[0] - monotonic()
        self._has_work = trio.Event()
        self._progress = trio.Event()
        self._queries = trio.Semaphore(_QUERIES_AT_ONCE)
        self._reader_lock = trio.Lock()
        self._committing = Batch(sent=True)
        self.outbox = Outbox(largest_frame, lambda: self._has_work.set())
        self.obstacle: StorageError | None = None  # It is set while nothing can be saved.

    def uptime(self) -> float:
        """Return the seconds for which servers have run on this database.

        It is saved now and then, so a crash makes it fall short, and things are kept for longer.
        """
        return float(self._uptime_offset + self._monotonic())

    def free_bytes(self) -> float:
        with suppress(OSError):  # A database in memory has no disk.
            return shutil.disk_usage(self._path).free
        return inf

    def check_saving(self) -> None:
        if self.obstacle:
            raise self.obstacle.refusing_to_save()

    def holds_frames_for(self, link: Link) -> bool:
        return link in self.outbox.batch.frames or link in self._committing.frames

    # Writing

    async def run(self, listener: Listener) -> None:
        while True:
            await self._has_work.wait()
            listener.settle()
            self._has_work = trio.Event()
            batch = self._committing = self.outbox.take()
            await self._commit(batch, listener)
            for link, frames in batch.frames.items():
                link.send(frames)
            batch.frames.clear()
            batch.sent = True
            if self.obstacle:
                self.obstacle = None
                listener.saving_again()
            self._report_progress()

    async def _commit(self, batch: Batch, listener: Listener) -> None:
        while batch.writes:
            times = {"now": self.unix_time(), "uptime": self.uptime()}
            try:
                rejected = await self._in_thread(_commit, self._writer, batch.writes, times)
            except StorageError as error:
                is_new = self.obstacle is None or self.obstacle.cause != error.cause
                self.obstacle = error
                if is_new:
                    log.error("cannot save, so play is paused: %s", error)
                    listener.cannot_save(error.refusing_to_save())
                    self._report_progress()
                await trio.sleep(_RETRY_SECONDS)
            else:
                if rejected is None:
                    return
                listener.rejected(batch.writes.pop(rejected), batch)

    def _report_progress(self) -> None:
        self._progress.set()
        self._progress = trio.Event()

    async def flush(self) -> None:
        """Wait until all that is in the outbox has been stored and sent, or cannot be for now."""
        batch = self.outbox.batch if self._has_work.is_set() else self._committing
        while not (batch.sent or self.obstacle):
            await self._progress.wait()

    async def until_saving(self) -> None:
        while self.obstacle:
            await self._progress.wait()

    # Reading

    async def read(
        self,
        query: Callable[[apsw.Connection, *_Arguments], _Found],
        *arguments: *_Arguments,
        about: Callable[[_Found], set[Hashable]] = lambda found: set(),
    ) -> _Found:
        """Run a query, which sees every earlier write. Raises StorageError.

        Others go on writing meanwhile. If any of that is `about` what was found, the query is run
        again, so the caller can act on the result as long as it awaits nothing first.
        """
        async with self._queries:
            while True:
                batch = self.outbox.batch
                seen = len(batch.writes)
                await self.flush()
                async with self._reader_lock:
                    with reading():
                        found: _Found = await self._in_thread(query, self.reader, *arguments)
                await trio.lowlevel.checkpoint_if_cancelled()
                subjects = about(found)
                if not subjects or subjects.isdisjoint(_subjects_since(batch, seen)):
                    return found


def _subjects_since(batch: Batch | None, seen: int) -> Iterator[Hashable]:
    while batch:
        for write in batch.writes[seen:]:
            yield from write.about
        batch = batch.later
        seen = 0


def _commit(database: apsw.Connection, writes: list[Write], times: dict[str, float]) -> int | None:
    """Store all of the writes or none. Return the place of one that the database rejects.

    Each call into SQLite has to win back the GIL, so a batch of nothing but moves is one call.
    """
    statements = _statements(writes)
    is_atomic = len(statements) == 1 and isinstance(writes[0].values, tuple)
    try:
        with nullcontext() if is_atomic else transaction(database):
            for sql, values in statements:
                database.execute(sql, values | times)
    except Exception as fault:
        error = diagnose(fault)
        if error is None:
            return _first_rejected(database, writes, times)
        with suppress(apsw.Error):  # An emptied log is written over, taking no more disk.
            database.wal_checkpoint()
        raise error from None
    return None


def _statements(writes: list[Write]) -> list[tuple[str, dict[str, Any]]]:
    statements = []
    rows = defaultdict(list)
    for sql, values, _about in writes:
        if isinstance(values, tuple):
            rows[sql].append(values)
        else:
            statements.append((sql, values))
    return statements + [(sql, {"rows": as_json(each)}) for sql, each in rows.items()]


def _first_rejected(database: apsw.Connection, writes: list[Write], times: dict[str, float]) -> int:
    number = 0
    try:
        with transaction(database, keep=False):
            for number in range(len(writes)):
                ((sql, values),) = _statements([writes[number]])
                database.execute(sql, values | times)
    except Exception as fault:
        if error := diagnose(fault):
            raise error from None
        log.exception("the database rejected a write")
    return number
