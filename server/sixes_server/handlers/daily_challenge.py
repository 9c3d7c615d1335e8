"""The daily challenge: playing it, taking it up again, and its results."""

from collections.abc import Generator
from datetime import date
from typing import NamedTuple

from msgspec.structs import replace

from sixes_protocol import events, requests
from sixes_protocol.dates import read_date
from sixes_protocol.errors import Code, Refusal
from sixes_server import daily_deals
from sixes_server.connections.connection import LongAnswer
from sixes_server.handlers.hosting import setup_from
from sixes_server.handlers.making_room import Room
from sixes_server.handlers.sender import Sender, not_playing
from sixes_server.lobby.lobby import Lobby
from sixes_server.store import challenges, facts
from sixes_server.store.journal import Journal
from sixes_server.table import saving

_DAYS_REMEMBERED = 1000


class _Deals(NamedTuple):
    secrets: list[str]
    par: int


class Daily:
    def __init__(self, lobby: Lobby, room: Room, journal: Journal) -> None:
        self._lobby = lobby
        self._room = room
        self._journal = journal
        self._deals: dict[date, _Deals] = {}

    def results(
        self, sender: Sender, request: requests.DailyResults, now: float
    ) -> events.DailyResults:
        return self._results(sender.player.id, self._day(request.date))

    def play(
        self, sender: Sender, request: requests.Daily, now: float
    ) -> events.DailyResults | LongAnswer | None:
        day = self._day(request.date)
        player = sender.player
        table = sender.at
        is_there = table and table.setup.daily and table.setup.daily.date == str(day)
        if table and is_there and (table.phase == "playing" or request.unless_done):
            self._lobby.change(table, now, table.show_to, player)
            return None
        is_done = challenges.first_try(self._journal.database, player.id, day) is not None
        if is_done and request.unless_done:
            return self._results(player.id, day)
        is_alone = table is not None and table.seating.is_only_person(player)
        sets_aside = is_alone and request.set_aside
        if not (table and (table.setup.daily or sets_aside)) or table.setup.tournament:
            not_playing(sender)
        if day not in self._deals:
            return LongAnswer(self._work_out(day, replace(request, date=str(day))))
        begun = self._journal.game_set_aside(player.id, str(day))
        self._room.for_table(player, now)

        if table and sets_aside and not (table.setup.daily or table.setup.lesson):
            saving.set_aside(table)
        if begun:
            self._lobby.take_up(begun, player, now)
        else:
            self._begin(sender, day, request.pace, now, again=is_done)
        return None

    def _begin(self, sender: Sender, day: date, pace: float, now: float, *, again: bool) -> None:
        options = requests.Create(
            daily_deals.RULES, private=True, turn_seconds=0, pace=pace, hints=False
        )
        secrets, par = self._deals[day]
        daily = facts.Daily(str(day), secrets, par, again, on_the_day=day == self._today())
        setup = replace(setup_from(options, sender.player), daily=daily)
        self._lobby.start(self._lobby.open(setup, sender.player, now), now)

    def _work_out(
        self, day: date, request: requests.Daily
    ) -> Generator[None, None, requests.Daily]:
        secrets = yield from daily_deals.pick(day)
        if len(self._deals) >= _DAYS_REMEMBERED:
            del self._deals[next(iter(self._deals))]
        self._deals[day] = _Deals(secrets, daily_deals.par(secrets))
        return request

    def _results(self, player: int, day: date) -> events.DailyResults:
        database = self._journal.database
        return events.DailyResults(
            str(day),
            challenges.results(database, player, day),
            challenges.streak(database, player, self._today()),
            own=challenges.first_try(database, player, day),
            is_today=day == self._today(),
        )

    def _today(self) -> date:
        return date.fromtimestamp(self._journal.clock())

    def _day(self, asked: str | None) -> date:
        today = self._today()
        try:
            day = today if asked is None else read_date(asked)
        except ValueError:
            raise Refusal(Code.BAD_MESSAGE, f"`date` is a real date, such as {today}.") from None
        if day > today:
            raise Refusal(Code.NOT_NOW, f"That day is still to come. Here, it is {today}.")
        return day
