"""The server's notifications, in words."""

from sixes_client.text.language import _
from sixes_protocol import events
from sixes_protocol.text import clean


def in_words(notification: events.Notification, *, at_a_table: bool = False) -> str:
    """Return the empty string for a notification that needs no words, or is unknown."""
    values = {
        "code": clean(notification.table or ""),
        "name": clean(notification.name or ""),
        "n": notification.place,
    }
    if notification.code == "game_ended" and notification.place is None:
        return _("A game ended while you were away. A bot played most of it, so you have no place.")
    if notification.code == "announcement" and notification.name:
        return _("{name}, to everyone: {text}", text=clean(notification.text or "")[:300], **values)
    if notification.code == "invited" and at_a_table:
        return f"{in_words(notification)} {_('Between games, you can accept from the menu.')}"
    sentences: dict[str, str] = {
        "closed": _("Table {code} has closed.", **values),
        "empty": _("Table {code} has closed, because its last player left.", **values),
        "expired": _(
            "Table {code} has closed, because its game was paused for too long.", **values
        ),
        "fault": _("The table was closed by a fault in the server. Start a new one."),
        "kicked": _("The host has removed you."),
        "thrown_out": _("This server's administrator removed you while you were away."),
        "seat_given": _(
            "While you were away, your seat at {code} was given to someone who came under your"
            " name.",
            **values,
        ),
        "absent": _("You were away too long, so your place at {code} was given up.", **values),
        "gone": _("You no longer have a place at {code}.", **values),
        "tournament": _("The table has become a tournament."),
        "seated": _("You were next in the queue, and now have a seat."),
        "turns": _(
            "{name} has your seat for this game. You watch, and play again later.", **values
        ),
        "stood_in": _("A bot played for you while you were away."),
        "stand_in_called": _("The organiser has asked a bot to play for you in this game."),
        "game_ended": _("A game ended while you were away. You finished in place {n}.", **values),
        "drawn": _("The tournament has seated you at table {code}.", **values),
        "sat_out": _("A game of the tournament began without you. You play in the next."),
        "tournament_closed": _("Tournament {code} has closed.", **values),
        "tournament_removed": _("The organiser has removed you from the tournament."),
        "tournament_absent": _(
            "You were away too long, so you no longer follow tournament {code}.", **values
        ),
        "tournament_full": _(
            "Tournament {code} was full, so your place went to someone who was there.", **values
        ),
        "made_private": _("The table is now private, and its new code is {code}.", **values),
        "invited": _("{name} invites you to {code}.", **values),
        "announcement": _("The server says: {text}", text=clean(notification.text or "")[:300]),
        "chat_lost": _("You missed more chat than is kept. These are the latest lines."),
    }
    return sentences.get(notification.code, "")
