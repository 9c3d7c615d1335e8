"""The daily challenge: playing it, taking it up again, and its results."""

from datetime import date

from msgspec.structs import replace

from sixes_protocol import events, requests
from sixes_protocol.errors import Code, Refusal
from sixes_protocol.periods import read_date
from sixes_server.daily import challenges, deals
from sixes_server.daily.kind import Daily
from sixes_server.lobby import stored_tables
from sixes_server.lobby.handlers import entering
from sixes_server.lobby.handlers.tables import check_nobody_waits
from sixes_server.lobby.stored_tables import Wanted
from sixes_server.sender import Sender, not_playing
from sixes_server.tables.handlers import setup_from

_DAYS_REMEMBERED = 1000
_picked: dict[date, tuple[list[str], int]] = {}  # Each day has its secrets and its par.


async def results(
    sender: Sender, request: requests.DailyResults | requests.Daily
) -> events.DailyResults:
    day = _day(sender, request.date)
    return await sender.read(challenges.results, sender.player.record, day, _today(sender))


async def play(sender: Sender, request: requests.Daily) -> events.DailyResults | None:
    day = _day(sender, request.date)
    server = sender.server
    player = sender.player
    table = sender.at
    is_there = table and table.kind.challenge_date == str(day)
    if table and is_there and (table.phase == "playing" or request.unless_done):
        server.lobby.change(table, sender.now, table.show_to, player)
        return None
    is_done = await sender.read(challenges.has_played, player.record, day)
    if is_done and request.unless_done:
        return await results(sender, request)
    secrets, par = await _deals(sender, day)
    unfinished = await sender.read(stored_tables.unfinished, player.record)
    begun = [each.code for each in unfinished if each.daily == str(day)][:1]
    await sender.wake(Wanted(begun))
    if server.lobby.is_playing(player):
        if not (request.set_aside or sender.table.kind.is_kept_on_leaving):
            not_playing(sender)
        check_nobody_waits(sender)
    table = server.lobby.find("".join(begun))
    if table and not table.seating.held_for(player):
        raise Refusal(Code.NOT_NOW, "That game is open in another window.", "other_window")
    if table is None:
        entering.check_room_for_table(server, player, sender.now)
    server.lobby.leave(player, sender.now, set_aside=True)
    if table:
        server.lobby.join(player, table, None, sender.now)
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
        raise Refusal(Code.NOT_NOW, f"That day is still to come. Here, it is {today}.", "future")
    return day
