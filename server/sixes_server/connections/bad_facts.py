"""A fact that the database rejects is a bug. It costs its own table, and holds up no other."""

import logging

from sixes_protocol import events
from sixes_protocol.errors import Code
from sixes_protocol.framing import Unframer, read_event
from sixes_server.lobby.lobby import Lobby
from sixes_server.outbox import Outbox
from sixes_server.store import facts
from sixes_server.store.journal import BadFact, Journal
from sixes_server.store.ownership import tables_of

_NEWS_OF_A_TABLE = (
    events.Table, events.Status, events.Contributed, events.Dealt, events.Turn, events.Played,
    events.Passed, events.RoundOver, events.Revealed, events.GameOver,
)  # fmt: skip
_SAYS_DONE = events.You, events.MoveCode, events.Forgotten, events.Accepted, events.InviteSent

log = logging.getLogger("sixes")


def discard(bad: BadFact, outbox: Outbox, journal: Journal, lobby: Lobby) -> None:
    """Take it out of the outbox, with all that its table was about to store and announce."""
    pending = outbox.facts
    codes = tables_of(journal.database, pending)
    log.error("cannot store a %s", type(pending[bad.index]).__name__, exc_info=bad.__cause__)
    table = lobby.tables.get(codes[bad.index] or "")
    if table is None:
        _take_back_answer(pending.pop(bad.index), outbox)
        return
    pending[:] = [fact for fact, code in zip(pending, codes, strict=True) if code != table.code]
    for link in table.seating.links().keys() & outbox.frames.keys():
        outbox.frames[link] = [
            each for each in outbox.frames[link] if not _is(each, _NEWS_OF_A_TABLE)
        ]
    lobby.close(table, "fault")


def _take_back_answer(lost: facts.Fact, outbox: Outbox) -> None:
    """Tell a player that what they asked for was not stored, and not that it was done."""
    ids = {getattr(lost, field, 0) for field in ("player", "keep", "other")}
    for id in ids & outbox.askers.keys():
        link = outbox.askers[id]
        outbox.frames[link] = [each for each in outbox.frames[link] if not _is(each, _SAYS_DONE)]
        why = "A fault in the server kept that from being stored. Tell its owner."
        outbox.tell(link, events.Error(Code.NOT_STORED, why))


def _is(frame: bytes, kinds: tuple[type[events.Event], ...]) -> bool:
    (fields,) = Unframer(len(frame)).feed(frame)
    return isinstance(read_event(fields), kinds)
