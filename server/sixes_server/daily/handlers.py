"""The daily challenge: playing it, taking it up again, and its results."""

from datetime import date

from msgspec.structs import replace

from sixes_protocol import events, requests
from sixes_protocol.dates import read_date
from sixes_protocol.errors import Code, Refusal
from sixes_server.daily import challenges, deals
from sixes_server.daily.kind import Daily
from sixes_server.lobby.handlers import making_room
from sixes_server.sender import Sender, not_playing
from sixes_server.store.storage_errors import if_readable
from sixes_server.tables import saving
from sixes_server.tables.game import games
from sixes_server.tables.handlers.hosting import setup_from

_DAYS_REMEMBERED = 1000
_picked: dict[date, tuple[list[str], int]] = {}  # Each day has its secrets and its par.


async def results(
    sender: Sender, request: requests.DailyResults | requests.Daily
) -> events.DailyResults:
    day = _day(sender, request.date)
    return await sender.read(challenges.results, sender.player.id, day, _today(sender))


async def play(sender: Sender, request: requests.Daily) -> events.DailyResults | None:
    day = _day(sender, request.date)
    server = sender.server
    player = sender.player
    table = sender.at
    is_there = table and table.kind.challenge_date == str(day)
    if table and is_there and (table.phase == "playing" or request.unless_done):
        server.lobby.change(table, sender.now, table.show_to, player)
        return None
    is_done = await sender.read(challenges.first_try, player.id, day) is not None
    if is_done and request.unless_done:
        return await results(sender, request)
    secrets, par = await _deals(sender, day)
    begun = await sender.read(games.set_aside, player.id, str(day), about=lambda _: {player.id})

    table = sender.at
    is_alone = table and table.seating.is_only_person(player) and not table.kind.is_awaited
    if not (table and is_alone and (request.set_aside or table.kind.is_kept_on_leaving)):
        not_playing(sender)
    making_room.for_table(server, player, sender.now)
    if table and is_alone and request.set_aside:
        saving.set_aside(table)
    for state, game in begun:
        with if_readable("a challenge that was set aside"):
            server.lobby.take_up(state, game, player, sender.now)
            return None
    options = requests.Create(
        deals.RULES, private=True, turn_seconds=0, pace=request.pace, hints=False
    )
    kind = Daily(str(day), secrets, par, again=is_done, on_the_day=day == _today(sender))
    setup = replace(setup_from(options, player), kind=kind)
    server.lobby.start(server.lobby.open(setup, player, sender.now), sender.now)
    return None


async def _deals(sender: Sender, day: date) -> tuple[list[str], int]:
    picking = deals.pick(day)
    while day not in _picked:
        await sender.pause()
        try:
            next(picking)
        except StopIteration as picked:
            if len(_picked) >= _DAYS_REMEMBERED:
                del _picked[next(iter(_picked))]
            _picked[day] = picked.value, deals.par(picked.value)
    return _picked[day]


def _today(sender: Sender) -> date:
    return date.fromtimestamp(sender.server.store.unix_time())


def _day(sender: Sender, asked: str | None) -> date:
    today = _today(sender)
    try:
        day = today if asked is None else read_date(asked)
    except ValueError:
        raise Refusal(Code.BAD_MESSAGE, f"`date` is a real date, such as {today}.") from None
    if day > today:
        raise Refusal(Code.NOT_NOW, f"That day is still to come. Here, it is {today}.")
    return day
