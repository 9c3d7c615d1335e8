"""Who is here, talk at a table, in the lobby and to a tournament, and invitations."""

from sixes_protocol import events, requests
from sixes_protocol.codes import plain_code
from sixes_protocol.errors import Code, Refusal
from sixes_protocol.text import clean, name_key
from sixes_server.chat import feed_rows
from sixes_server.chat.feed import LOBBY
from sixes_server.sender import Sender
from sixes_server.tables.table import Table, remember
from sixes_server.tournaments.tournament import Tournament

_Line = requests.Chat | requests.LobbyChat | requests.Say | requests.Announce


def who(sender: Sender, request: requests.Who) -> events.Who:
    """List a page of those who are online. Nobody is told of arrivals, so those cost nothing."""
    server = sender.server
    found = server.players.online_after(request.after, events.PLAYERS_A_PAGE + 1)
    page = []
    for player in found[: events.PLAYERS_A_PAGE]:
        table = server.lobby.table_of(player)
        code = table.code if table and not table.setup.private else None
        page.append(events.Present(player.name, code, player.script, player.id))
    chat = [line.in_lobby() for line in server.feed.background(LOBBY)] if request.chat else []
    return events.Who(page, server.players.online, len(found) > len(page), chat)


def check_line(sender: Sender, request: _Line) -> None:
    limit = sender.server.settings.chat_characters
    if len(request.text) > limit or not clean(request.text):
        raise Refusal(Code.BAD_MESSAGE, f"A chat line holds 1 to {limit} characters.")


def say_here(sender: Sender, request: _Line, key: str | None = None) -> None:
    server = sender.server
    speaker = sender.player
    if sender.at is None:
        server.lobby_chat.check_room()
    server.chat_limit.charge(speaker, sender.now)
    line = server.feed.say(speaker.room, speaker, clean(request.text), key)
    if sender.at:
        server.feed.recent[speaker.room].append(line)
        listeners = (each.link for each, _seat in sender.at.seating.audience() if each.link)
        server.outbox.tell_all(listeners, line.at_table())
    else:
        server.lobby_chat.say(line, sender.now)
    tournament = server.tournaments.of(speaker)
    if tournament and tournament.over and speaker.room in (rooms := {LOBBY, *tournament.tables}):
        # Everyone at its podium hears, whichever table they last played at.
        for listener in (it for it in tournament.members if it.room in rooms - {speaker.room}):
            server.feed.notify(listener, "chat", tournament.code, speaker, text=line.text)


async def say_once(sender: Sender, request: requests.Say) -> events.Accepted:
    """Say a line where it was meant to be heard, unless its key shows that it was already."""
    if not await sender.read(feed_rows.has_said, sender.player.id, request.key):
        if plain_code(request.table or LOBBY) != sender.player.room:
            raise Refusal(Code.NOT_NOW, "You are no longer where that line was meant for.")
        say_here(sender, request, request.key)
    return events.Accepted(request.key)


def read(sender: Sender, request: requests.Read) -> None:
    sender.server.feed.mark_read(sender.player.id, request.number)


def announce(sender: Sender, request: requests.Announce) -> None:
    """Tell a tournament's members, wherever they are, and whoever watches its tables."""
    server = sender.server
    speaker = sender.player
    tournament = server.tournaments.of(speaker)
    assert tournament is not None
    server.chat_limit.charge(speaker, sender.now)
    listeners = dict.fromkeys(tournament.members)
    for code in tournament.tables:
        table = server.lobby.tables.get(code)
        if table and table.kind.tournament == tournament.code:
            listeners |= dict.fromkeys(table.seating.everyone())
    text = clean(request.text)
    for listener in listeners:
        server.feed.notify(listener, "announcement", tournament.code, speaker, text=text)


def invite(sender: Sender, request: requests.Invite) -> events.InviteSent:
    """Invite someone who is online.

    The answer is the same wherever they are, so it gives no private table away.
    """
    server = sender.server
    player = sender.player
    if sender.at:
        sender.at.kind.check_changeable()
    guest = server.players.by_name.get(name_key(request.name))
    if guest is None or guest.link is None or guest is player:
        raise Refusal(Code.NO_SUCH_PLAYER, "Nobody else who is online has that name.")
    server.chat_limit.charge(player, sender.now)
    place = _invites_to(sender)
    remember(place.invited, guest.id)
    if isinstance(place, Tournament):
        server.tournaments.note_change(place)
    server.feed.notify(guest, "invited", place.code, about=player)
    return events.InviteSent(guest.name)


def _invites_to(sender: Sender) -> Table | Tournament:
    """Return where the sender's invitations lead.

    A table comes before a tournament that is over, or that they only follow.
    """
    tournaments = sender.server.tournaments
    tournament = tournaments.of(sender.player)
    if tournament and (sender.at is None or tournament.binds(sender.player)):
        return tournament
    return tournaments.of_table(sender.table) or sender.table
