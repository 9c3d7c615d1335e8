"""The routing table: for each request, its function, who may send it, and what it costs."""

from typing import Any

from sixes_protocol import requests as r
from sixes_server.handlers import hosting, keep_alive, playing
from sixes_server.handlers.accounts import Accounts
from sixes_server.handlers.admission import second_hello
from sixes_server.handlers.catching_up import CatchingUp
from sixes_server.handlers.daily_challenge import Daily
from sixes_server.handlers.entering import Entering
from sixes_server.handlers.history import History
from sixes_server.handlers.organising import Organising
from sixes_server.handlers.practice import Practice
from sixes_server.handlers.router import Disk, Route, Timing
from sixes_server.handlers.sender import (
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
from sixes_server.handlers.tables import Tables
from sixes_server.handlers.talking import Chat
from sixes_server.handlers.who_is_here import Presence


def routing_table(
    tables: Tables,
    entering: Entering,
    organising: Organising,
    presence: Presence,
    chat: Chat,
    accounts: Accounts,
    history: History,
    daily: Daily,
    practice: Practice,
    catching_up: CatchingUp,
) -> list[Route[Any]]:
    return [
        # The connection
        Route(r.Hello, second_hello, anyone, cost=0),
        Route(r.Ping, keep_alive.ping, anyone, cost=1, disk=Disk.NOTHING, screens=True),
        Route(r.Pong, keep_alive.pong, anyone, cost=1, disk=Disk.NOTHING, screens=True),
        # Finding and leaving a table
        Route(r.List, tables.list, anyone, cost=1),
        Route(r.Create, tables.create, not_playing, cost=1),
        Route(r.Lesson, tables.lesson, not_playing, cost=1),
        Route(r.Join, tables.join, anyone, cost=1, first=tables.check_entry),
        Route(r.Watch, tables.watch, anyone, cost=1, first=tables.check_entry, screens=True),
        Route(r.Leave, tables.leave, anyone, cost=1, screens=True),
        Route(r.Kick, tables.kick, host, cost=1),
        Route(r.GiveSeat, tables.give_seat, host, cost=1),
        # Running a table
        Route(r.Configure, tables.configure, host, cost=1),
        Route(r.HandOver, hosting.hand_over, host, cost=1),
        Route(r.AddBot, hosting.add_bot, host, cost=1, first=hosting.check_empty_seat),
        Route(r.RemoveBot, hosting.remove_bot, host, cost=1),
        Route(r.Start, hosting.start, host_or_audience_of_scripts, cost=1),
        Route(r.Pause, hosting.pause, host, cost=1),
        Route(r.Pace, hosting.pace, host, cost=1),
        Route(r.Resume, hosting.resume, host, cost=1),
        # At a table
        Route(r.Play, playing.play, in_turn, cost=0, timing=Timing.AT_ONCE),
        Route(r.Pass, playing.pass_turn, in_turn, cost=0, timing=Timing.AT_ONCE),
        Route(r.Hint, playing.hint, in_turn, cost=1),
        Route(r.Contribute, playing.contribute, at_a_table, cost=playing.cost_of_contributing),
        Route(r.Away, playing.away, at_a_table, cost=1),
        Route(r.Ready, playing.ready, at_a_table, cost=1),
        Route(r.Queue, playing.queue, at_a_table, cost=1),
        Route(r.Sync, tables.sync, at_a_table_or_tournament, cost=1, screens=True),
        Route(r.Chat, chat.say_at_table, at_a_table, cost=1, first=chat.check_line),
        # Tournaments
        Route(r.CreateTournament, organising.create, anyone, cost=1),
        Route(r.MakeTournament, organising.make, host, cost=1),
        Route(r.NextGame, organising.next_game, organising.organiser, cost=1),
        Route(r.RemoveEntrant, organising.remove, organising.organiser, cost=1),
        Route(r.EndTournament, organising.end, organising.organiser, cost=1),
        Route(r.ConfigureTournament, organising.configure, organising.organiser, cost=1),
        Route(r.Hold, organising.hold, organising.organiser, cost=1),
        Route(r.StandIn, organising.stand_in, organising.organiser, cost=1),
        Route(r.Announce, chat.announce, organising.organiser, cost=1, first=chat.check_line),
        Route(r.Enter, entering.enter, anyone, cost=1, first=entering.check_code),
        Route(r.Withdraw, entering.withdraw, in_a_tournament, cost=1),
        # Other people
        Route(r.Who, presence.who, anyone, cost=1),
        Route(r.LobbyChat, chat.say_in_lobby, at_no_table, cost=1, first=chat.check_line),
        Route(r.Say, chat.say_once, anyone, cost=1, first=chat.check_line, disk=Disk.READS),
        Route(r.Read, catching_up.read, anyone, cost=1),
        Route(r.Invite, chat.invite, at_a_table_or_tournament, cost=1),
        # Finished games
        Route(r.Games, history.games, anyone, cost=1, disk=Disk.READS),
        Route(r.Fetch, history.fetch, anyone, cost=0, disk=Disk.READS, timing=Timing.PACED),
        Route(r.Review, history.review, anyone, cost=0, disk=Disk.READS, timing=Timing.PACED),
        Route(r.Standings, history.standings, anyone, cost=1, disk=Disk.READS),
        Route(r.Results, history.results, anyone, cost=1, disk=Disk.READS),
        # Getting better
        Route(r.Daily, daily.play, anyone, cost=1, disk=Disk.READS),
        Route(r.DailyResults, daily.results, anyone, cost=1, disk=Disk.READS),
        Route(r.Practise, practice.position, anyone, cost=1, disk=Disk.READS),
        Route(r.Solved, practice.solved, anyone, cost=1, disk=Disk.READS),
        # The player's own account
        Route(r.Rename, accounts.rename, anyone, cost=1, first=accounts.check_rename),
        Route(r.Prefer, accounts.prefer, anyone, cost=1),
        Route(r.Mute, accounts.mute, anyone, cost=1, disk=Disk.READS),
        Route(r.MoveCode, accounts.move_code, anyone, cost=1),
        Route(r.CheckCode, accounts.check_code, anyone, cost=1, disk=Disk.READS),
        Route(r.Claim, accounts.claim, not_playing, cost=1, disk=Disk.READS),
        Route(r.Forget, accounts.forget, at_no_table, cost=1, disk=Disk.READS),
    ]
