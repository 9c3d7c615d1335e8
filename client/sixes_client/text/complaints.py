"""The server's refusals and notices in the player's language, chosen by code."""

from sixes_client.text.language import _
from sixes_protocol import events
from sixes_protocol.text import clean

_NAME_A_LIMIT = ("bad_message", "server_full", "too_fast")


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
        "replaced": _("You are now playing from another window or machine."),
        "already_seated": _("You already have a seat. Leave that table first."),
        "not_now": _("That cannot be done now."),
        "paused": _("The host has paused the game."),
        "cannot_save": _("The server's disk is full. Play goes on when there is room."),
        "tls_required": _("The server accepts only encrypted connections."),
        "too_slow": _("The connection was silent for too long."),
        "no_such_player": _("No player matches that. A move code works only once."),
        "no_such_game": _("That game is no longer kept, or is not yours to see."),
        "no_hints": _("This table plays without hints."),
        "stale_commitment": _("That cannot be done now."),
        "kicked": _("The host has removed you."),
        "banned": _("The owner of this server has banned you."),
    }
    detail = clean(error.message)[:100]
    if error.code not in known:
        return _("The server says: {text}", text=detail)
    return f"{known[error.code]} ({detail})" if error.code in _NAME_A_LIMIT else known[error.code]


def notice(news: events.Notice) -> str:
    return {
        "stopping": _("The server has stopped. The game is saved, and goes on when it is back."),
        "cannot_save": complaint(events.Error("cannot_save", "")),
        "saving_again": _("The server can save again. Play goes on."),
    }.get(news.code) or _("The server says: {text}", text=clean(news.message)[:300])


def parting(left: events.Left) -> str:
    if left.reason is None:
        return ""
    return {
        "kicked": _("The host has removed you."),
        "fault": _("The table was closed by a fault in the server. Start a new one."),
    }.get(left.reason) or _("The table has closed.")
