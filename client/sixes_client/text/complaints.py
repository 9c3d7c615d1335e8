"""The server's refusals and notices in the player's language, chosen by code."""

from sixes_client.text.language import _, _later
from sixes_protocol import events
from sixes_protocol.text import clean

_WITH_DETAIL = ("bad_message", "not_now", "server_full", "too_fast")

not_connected = _later("Not connected. Try again when the connection is back.")
replaced = _later("You are now playing from another window or machine.")
stopping = _later("The server has stopped. The game is saved, and goes on when it is back.")
older_server = _later(
    "That server runs an older Sixes. Until it is upgraded, play there by ssh or in a browser."
)


def complaint(error: events.Error) -> str:
    known = {
        "bad_frame": _("The server could not read this client. Upgrade Sixes on both sides."),
        "bad_message": _("The server did not accept that."),
        "unsupported_protocol": _("The server runs another version of Sixes. Upgrade both sides."),
        "wrong_password": _("That is not the password. Ask the host for it."),
        "no_such_table": _("There is no table with that code. Check it with the host."),
        "table_full": _("There is no room at that table."),
        "not_host": _("Only the table's host can do that."),
        "not_your_turn": _("It is not your turn yet."),
        "stale_turn": _("That turn is over."),
        "not_in_hand": _("You do not hold that card."),
        "illegal_card": _("That card does not fit yet."),
        "must_play": _("You hold a card that fits, so you may not pass."),
        "too_fast": _("Too fast: wait a moment."),
        "server_full": _("The server is full. Try again later."),
        "replaced": replaced(),
        "already_seated": _("You already have a seat. Leave that table first."),
        "not_now": _("The server has refused that."),
        "paused": _("The host has paused the game."),
        "cannot_save": _storage(error.cause) + " " + _("Play goes on once it can save again."),
        "cannot_read": _storage(error.cause) + " " + _("Try again later."),
        "not_stored": _(
            "A fault in the server kept that from being stored. Tell its administrator."
        ),
        "tls_required": _("The server accepts only encrypted connections."),
        "too_slow": _("The connection was silent for too long."),
        "no_such_player": _("That person is no longer there."),
        "no_such_game": _("That game is no longer kept, or is not yours to see."),
        "no_hints": _("This table plays without hints."),
        "stale_commitment": _("The cards have already been dealt."),
        "kicked": _("The host has removed you."),
        "banned": _("This server's administrator has banned you."),
    }
    if error.code == "not_now" and (why := _why_not_now(error)):
        return why
    if (error.code, error.request) == ("no_such_player", "same_person"):
        return _("Your games have nobody of that name. Spell it as `sixes standings` does.")
    if (error.code, error.request) == ("no_such_game", "void"):
        return _("You have no finished game of that number. `sixes games` lists them.")
    if (error.code, error.cause) == ("kicked", "owner"):
        return _("This server's administrator has removed you.")
    detail = clean(error.message)[:100]
    if error.code not in known:
        return _("The server says: {text}", text=detail)
    return f"{known[error.code]} ({detail})" if error.code in _WITH_DETAIL else known[error.code]


def _why_not_now(error: events.Error) -> str | None:
    """Word `not_now` by its cause or, where a request has only one, by the request."""
    in_a_game = _("That has to wait until this game is over.")
    too_late = _("That tournament has no game left to start. You can watch.")
    over = _("The tournament is over.")
    return {
        "challenge": _("A daily challenge is for one player. Start your own from the lobby."),
        "lesson": _("The lesson is for one player. Open a table to play with others."),
        "future": _("That day's challenge is still to come."),
        "other_window": _("That game is open in another window."),
        "say": _("You are no longer where that line was meant for."),
        **dict.fromkeys(("enter", "join"), too_late),
        "give_seat": _("They have seen another hand. Give them the seat when this round ends."),
        "hand_over": _("Only a person who is present, and has a seat, can host."),
        "remove_bot": _("That seat no longer has a bot that can be removed."),
        "start": _("The game has already started."),
        "ready": _("You can be ready only for a game that you are about to play."),
        "pause": _("There is no running game to pause."),
        "resume": _("The game is not paused."),
        "hint": _("No card fits, so there is nothing to choose."),
        "hold": _("This is the last game, so there is no next one to hold."),
        "too_few": _("Too few entrants are online and free to play."),
        "next_game": _("The next game has already started, or the tournament is over."),
        "queue": _("The seats here are a tournament's. Enter it to get one."),
        "configure_tournament": _("That is possible only between games, with one still to play."),
        "claim": _("The two cannot be joined while a game or a tournament needs both."),
        **dict.fromkeys(("end_tournament", "remove_entrant", "stand_in"), over),
        **dict.fromkeys(("configure", "add_bot", "make_tournament"), in_a_game),
    }.get(error.cause or error.request or "")


def player_refused(error: events.Error, *, by_code: bool) -> str:
    """Word the refusal of a change of player."""
    if error.code == "not_now":
        return _("You have seen another hand of this round, so you cannot change player now.")
    if error.code == "no_such_player" and by_code:
        return _("That transfer code has been used, or is wrong or too old. Each works only once.")
    if error.code == "no_such_player":
        return _("That player can no longer be brought back here. Ask them for a transfer code.")
    return complaint(error)


def _storage(cause: str | None) -> str:
    """Word a fault of the server's storage."""
    return {
        "full": _("The server's disk is full: its administrator must free some space."),
        "locked": _(
            "Another program has locked the server's database: its administrator must close it."
        ),
        "read_only": _("The server's disk is read-only: its administrator must make it writable."),
        "no_access": _(
            "The server may not use its files: its administrator must check permissions."
        ),
        "io": _("The server's disk reports errors: its administrator must check it."),
        "damaged": _("The server's database is damaged: its administrator must restore a backup."),
    }.get(cause or "") or _("The server cannot store games: its log says why.")


def notice(event: events.Notice) -> str:
    return {
        "stopping": stopping(),
        "cannot_save": complaint(events.Error("cannot_save", "", event.cause)),
        "saving_again": _("The server can save again. Play goes on."),
    }.get(event.code) or _("The server says: {text}", text=clean(event.message)[:300])
