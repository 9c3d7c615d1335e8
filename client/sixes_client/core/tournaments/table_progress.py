"""A tournament's progress: each table, its round, and whom it is waiting for."""

from sixes_client.core.scenes import Text
from sixes_client.core.state import Tournament
from sixes_client.text import phrases
from sixes_client.text.language import _
from sixes_protocol import events
from sixes_protocol.text import clean


def lines(tournament: Tournament) -> list[Text]:
    in_play = {table.code: table for table in tournament.in_play}
    rounds = tournament.snapshot.rules.rounds
    rows = []
    for table in tournament.snapshot.tables:
        if not table.playing:
            facts = [_("finished")]
        elif table.code in in_play:
            facts = _facts(in_play[table.code], rounds)
        else:
            facts = [_("playing")]
        rows.append(Text(" · ".join([_("Table {code}", code=clean(table.code)), *facts])))
    return rows


def _facts(table: events.TableInPlay, rounds: int | None) -> list[str]:
    facts = [
        _("round {n} of {rounds}", n=table.round, rounds=rounds)
        if rounds
        else _("round {n}", n=table.round)
    ]
    if table.waiting_for:
        waiting = _("waiting for {name}", name=clean(table.waiting_for))
        facts.append(f"{waiting} ({phrases.roughly(table.waited)})" if table.waited else waiting)
    if table.away:
        names = phrases.with_commas(map(clean, table.away))
        facts.append(_("a bot plays for {names}", names=names))
    return facts
