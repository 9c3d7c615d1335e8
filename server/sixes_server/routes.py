"""The routing table: for each request, its function, who may send it, and what it costs."""

from collections.abc import Awaitable, Callable
from dataclasses import KW_ONLY, dataclass
from typing import Any, Generic, TypeVar

from sixes_protocol import requests as r
from sixes_protocol.errors import Code, Refusal
from sixes_protocol.events import Event
from sixes_server.chat import handlers as chat
from sixes_server.coach import handlers as coach
from sixes_server.daily import handlers as daily
from sixes_server.home import handlers as home
from sixes_server.lobby.handlers import entering, tables
from sixes_server.lobby.handlers.finding_codes import wake
from sixes_server.players.handlers import accounts, admission
from sixes_server.results import handlers as results
from sixes_server.sender import (
    Sender,
    anyone,
    at_a_table,
    at_a_table_or_tournament,
    at_no_table,
    host,
    host_or_audience_of_scripts,
    in_a_tournament,
    in_turn,
    not_playing,
)
from sixes_server.tables import handlers as table
from sixes_server.tables.table import Table
from sixes_server.tournaments import handlers as tournaments
from sixes_server.tournaments.handlers import organiser

_Request = TypeVar("_Request", bound=r.Request)


@dataclass(frozen=True, slots=True)
class Route(Generic[_Request]):
    request: type[_Request]
    # It raises a Refusal before changing anything, or returns any answer for the sender alone.
    # One that acts at a table must not wait.
    handler: Callable[[Sender, _Request], Event | Awaitable[Event | None] | None]
    who: Callable[[Sender], Table | None]
    _: KW_ONLY
    # It counts against the player's rate limit. A request that is refused costs at least 1.
    cost: int | Callable[[Sender], int] = 1
    # This is for the few whose own refusals the protocol puts ahead of `who`'s and of `too_fast`.
    first: Callable[[Sender, _Request], None] | None = None
    # This wakes any sleeping table that the request is about, before anything is checked.
    wake: Callable[[Sender, _Request], Awaitable[None]] | None = None
    screens: bool = False  # A screen may send it too.
    needs_disk: bool = True  # Otherwise it waits for no commit, even while nothing can be saved.
    is_quick: bool = False  # It does not wait for its turn among the costly requests.
    is_move: bool = False

    def check(self, sender: Sender, request: _Request) -> Table | None:
        """Raise a Refusal, or return the table at which the request acts, if it does at one."""
        if sender.player.screen and not self.screens:
            raise Refusal(Code.BAD_MESSAGE, "A screen can only `watch`, `sync` and `leave`.")
        if self.needs_disk:
            sender.server.store.check_saving()
        if self.first:
            self.first(sender, request)
        return self.who(sender)


_ROUTES: list[Route[Any]] = [
    # The connection
    Route(r.Hello, admission.second_hello, anyone, cost=0),
    Route(r.Ping, admission.ping, anyone, screens=True, needs_disk=False, is_quick=True),
    Route(r.Pong, admission.pong, anyone, screens=True, needs_disk=False, is_quick=True),
    # Finding and leaving a table
    Route(r.List, tables.list_public, anyone),
    Route(r.Create, tables.create, not_playing),
    Route(r.Lesson, tables.begin_lesson, not_playing),
    Route(r.Join, tables.join, anyone, first=tables.check_entry, wake=wake),
    Route(r.Watch, tables.watch, anyone, first=tables.check_entry, wake=wake, screens=True),
    Route(r.Leave, tables.leave, anyone, screens=True),
    Route(r.Unfinished, tables.unfinished, anyone),
    # Running a table
    Route(r.Kick, table.kick, host),
    Route(r.GiveSeat, table.give_seat, host),
    Route(r.Configure, table.configure, host),
    Route(r.HandOver, table.hand_over, host),
    Route(r.AddBot, table.add_bot, host, first=table.check_empty_seat),
    Route(r.RemoveBot, table.remove_bot, host),
    Route(r.Start, table.start, host_or_audience_of_scripts),
    Route(r.Pause, table.pause, host),
    Route(r.Pace, table.pace, host),
    Route(r.Resume, table.resume, host),
    # At a table
    Route(r.Play, table.play, in_turn, cost=0, is_quick=True, is_move=True),
    Route(r.Pass, table.pass_turn, in_turn, cost=0, is_quick=True, is_move=True),
    Route(r.Hint, table.hint, in_turn),
    Route(r.Contribute, table.contribute, at_a_table, cost=table.cost_of_offer, is_quick=True),
    Route(r.Away, table.away, at_a_table),
    Route(r.Ready, table.ready, at_a_table),
    Route(r.Queue, table.queue, at_a_table),
    Route(r.Sync, tables.sync, at_a_table_or_tournament, screens=True),
    # Tournaments
    Route(r.CreateTournament, tournaments.create, anyone),
    Route(r.MakeTournament, tournaments.make, host),
    Route(r.NextGame, tournaments.next_game, organiser),
    Route(r.RemoveEntrant, tournaments.remove, organiser),
    Route(r.EndTournament, tournaments.end, organiser),
    Route(r.ConfigureTournament, tournaments.configure, organiser),
    Route(r.Hold, tournaments.hold, organiser),
    Route(r.StandIn, tournaments.stand_in, organiser),
    Route(r.Enter, entering.enter, anyone, first=entering.check_code),
    Route(r.Withdraw, entering.withdraw, in_a_tournament),
    # Other people
    Route(r.Who, chat.who, anyone),
    Route(r.Chat, chat.say_here, at_a_table, first=chat.check_line),
    Route(r.LobbyChat, chat.say_here, at_no_table, first=chat.check_line),
    Route(r.Say, chat.say_once, anyone, first=chat.check_line),
    Route(r.Announce, chat.announce, organiser, first=chat.check_line),
    Route(r.Read, chat.read, anyone),
    Route(r.Invite, chat.invite, at_a_table_or_tournament),
    # Finished games. Over the rate limit, `fetch` and `review` wait and are not refused.
    Route(r.Games, results.own_games, anyone),
    Route(r.Fetch, results.fetch, anyone, cost=0),
    Route(r.Review, coach.review, anyone, cost=0),
    Route(r.Standings, results.leaders, anyone),
    Route(r.Results, results.past_tournament, anyone),
    # Getting better
    Route(r.Daily, daily.play, anyone),
    Route(r.DailyResults, daily.results, anyone),
    Route(r.Practise, coach.position, anyone),
    Route(r.Ideas, coach.ideas, anyone),
    Route(r.Solved, coach.solved, anyone),
    # The player's own account
    Route(r.Rename, accounts.rename, anyone, first=accounts.check_rename, wake=accounts.wake_name),
    Route(r.Prefer, accounts.prefer, anyone),
    Route(r.Mute, accounts.mute, anyone),
    Route(r.TransferCode, accounts.transfer_code, anyone),
    Route(r.CheckCode, accounts.check_code, anyone),
    Route(r.Claim, accounts.claim, not_playing),
    Route(r.Forget, accounts.forget, at_no_table, wake=accounts.wake_own),
    # One's own home server
    Route(r.TakeIn, home.take_in, home.owner),
    Route(r.Void, home.void, home.owner),
    Route(r.SamePerson, home.same_person, home.owner),
]
ROUTES = {route.request.__struct_config__.tag: route for route in _ROUTES}
