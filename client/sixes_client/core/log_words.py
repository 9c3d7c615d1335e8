"""Putting the log into words, in whichever language the player has now."""

from typing import assert_never

from sixes_client.core import option_words, words
from sixes_client.core.coach import hints
from sixes_client.core.fairness import verdict_in_words
from sixes_client.core.scenes import Line, LineKind
from sixes_client.core.state import log_entries as h
from sixes_client.core.state.log import Entry, Log
from sixes_client.text import complaints, phrases
from sixes_client.text.language import _, _n, isolated
from sixes_client.text.notation import mark
from sixes_protocol import events
from sixes_protocol.text import clean

_RESULTS = h.RoundWon, h.SuddenDeath, h.LeftHolding, h.LessonOver, h.DealChecked


def lines(log: Log, language: str, *, terse: bool) -> tuple[Line, ...]:
    """Return the log as a scene shows it. An entry is worded once, until the wording changes."""
    wording = f"{language} {terse}"
    for entry in log.entries:
        if entry.worded is None or entry.worded[0] != wording:
            entry.worded = wording, _line(entry, terse)
    return tuple([entry.worded[1] for entry in log.entries if entry.worded])


def _line(entry: Entry, terse: bool) -> Line:
    content = entry.content
    mine = isinstance(content, h.Moved) and content.mine and not content.made_for
    speaker = isolated(content.name) if isinstance(content, h.Chat) else ""
    text = _tersely(content) if terse else sentence(content)
    return Line(entry.number, _kind(content), text, mine, speaker)


def _tersely(entry: h.LogEntry) -> str:
    """Return the fewest words that will do, or none where the player can do without."""
    match entry:
        case h.Moved(mine=True, made_for=None):
            return ""
        case h.Moved(move, name, mine=False) if move.card:
            return f"{name}: {mark(move.card)}"
        case h.Moved(move, name, mine=False):
            return _("{name} passes", name=name)
        case h.Dealt(round):
            return _("Round {n}", n=round)
        case h.RoundWon(name, mine=False, pot=pot):
            return _("{name} takes the pot: {pot}.", name=name, pot=phrases.chips(pot))
        case h.LeftHolding(chips=chips, mine=True):
            return _("You have {chips}.", chips=phrases.chips(chips))
        case h.LeftHolding() | h.DealChecked("verified"):
            return ""
    return sentence(entry)


def _kind(entry: h.LogEntry) -> LineKind:
    if isinstance(entry, h.Chat):
        return "chat"
    if isinstance(entry, h.Moved):
        return "move"
    return "result" if isinstance(entry, _RESULTS) else "notification"


def sentence(entry: h.LogEntry) -> str:
    match entry:
        case h.Chat(name, text):
            return f"{isolated(name)}: {isolated(text)}"
        case h.NotSent(text):
            return _("This line could not be sent: {text}", text=text)
        case h.Notified(notification, in_the_menu):
            how = _("Between games, you can accept from the menu.") if in_the_menu else ""
            return f"{_notification(notification)} {how}".strip()
        case h.ServerNotice(notice):
            return complaints.notice(notice)
        case h.StateChanged(what):
            return _turning(what)
        case h.Person(name, action):
            return _deed(name, action)
        case h.Renamed(old, new):
            return _("{old} is now called {new}", old=old, new=new)
        case h.Claimed(newcomer, holder, host_may_give):
            return words.claim(newcomer, holder, host_may_give)
        case h.Entered(names, withdrew):
            listed = phrases.some_names(names)
            if withdrew:
                return _("Withdrawn: {names}", names=listed)
            return _("Entered: {names}", names=listed)
        case h.OptionsChanged(before, after):
            changes = "; ".join(option_words.what_changed(before, after))
            return _("The table has changed. {changes}.", changes=changes)
        case h.GamesChanged(games):
            return _n(
                "The tournament now has {n} game.", "The tournament now has {n} games.", games
            )
        case h.Dealt(round, dealer):
            return _("Round {n}, dealt by {name}", n=round, name=dealer)
        case h.Moved(move, name, mine, made_for):
            return words.move(move, name, mine, made_for)
        case h.RoundWon():
            return _round_won(entry)
        case h.SuddenDeath():
            return _("Sudden death: the last chip is paid, and the pot goes to nobody.")
        case h.LeftHolding(name, chips, cards):
            values = {"name": name, "chips": phrases.chips(chips)}
            if not cards:
                return _("{name} has {chips}.", **values)
            held = phrases.some_cards(cards)
            return _("{name} has {chips}, and held: {cards}.", cards=held, **values)
        case h.LessonOver(won):
            return hints.summary(won)
        case h.DealChecked("unverified"):
            return _(
                "Deal unverified: nothing is wrong, but this client had no part in the shuffle."
            )
        case h.DealChecked(verdict):
            return verdict_in_words(verdict)
        case _:
            assert_never(entry)


def _round_won(won: h.RoundWon) -> str:
    values = {"name": won.name, "card": mark(won.card), "pot": phrases.chips(won.pot)}
    if won.mine and won.by_bot:
        said = _("A bot plays your last card, {card}, and you take the pot: {pot}.", **values)
    elif won.mine:
        said = _("You play your last card, {card}, and take the pot: {pot}.", **values)
    elif won.by_bot:
        said = _("A bot plays the last card, {card}, and {name} takes the pot: {pot}.", **values)
    else:
        said = _("{name} plays their last card, {card}, and takes the pot: {pot}.", **values)
    if won.penalty:
        said += " " + _("Each card left costs {chips}.", chips=phrases.chips(won.penalty))
    return said


def _turning(what: h.StateChange) -> str:
    match what:
        case "reconnected":
            return _("Connected again")
        case "paused":
            return _("The game is paused")
        case "resumed":
            return _("The game goes on")
        case "seat free":
            return _("A seat is free.")
        case "seat free in a game":
            return _("A seat is free.") + " " + _("You can take it from the menu.")
        case "crowded":
            offer = _("After this game, you can play a tournament or take turns.")
            return _("There are more people than seats.") + " " + offer
        case _:
            assert_never(what)


def _deed(name: str, action: h.PersonAction) -> str:
    match action:
        case "arrives":
            return _("{name} is here", name=name)
        case "sits":
            return _("{name} sits down", name=name)
        case "watches":
            return _("{name} is watching", name=name)
        case "leaves":
            return _("{name} has left", name=name)
        case "drops":
            return _("{name} lost the connection", name=name)
        case "reconnects":
            return _("{name} is connected again", name=name)
        case "goes away":
            return _("{name} is away", name=name)
        case "is back":
            return _("{name} is back", name=name)
        case "is ready":
            return _("{name} is ready", name=name)
        case "hosts":
            return _("{name} is now the host", name=name)
        case _:
            assert_never(action)


def _notification(notification: events.Notification) -> str:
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
    sentences: dict[str, str] = {
        "closed": _("The table has closed."),
        "empty": _("The table has closed, because its last player left."),
        "expired": _("The table has closed, because its game was paused for too long."),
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
