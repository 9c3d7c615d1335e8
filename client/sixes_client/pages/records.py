"""What a server remembers of a player: past games, standings, and who they are."""

from datetime import datetime
from functools import partial

from msgspec.structs import replace

from sixes_client.client import Client
from sixes_client.language import _
from sixes_client.pages.page import Choice, Grid, Page, Text
from sixes_client.play import words
from sixes_client.play.review import Review, Show
from sixes_client.trouble import Trouble
from sixes_protocol import events, requests
from sixes_protocol.audit import check_game
from sixes_protocol.errors import InvalidGameData
from sixes_protocol.saved_game import SavedGame, SavedRound, to_file
from sixes_protocol.text import clean

_MOST_ROUNDS = 15_000  # about what fits the largest file


def records(client: Client) -> Page:
    choices = [
        Choice(_("Your finished games"), partial(_games, client, None)),
        Choice(_("Standings"), partial(_standings, client)),
    ]
    if client.visit and not client.visit.alone:
        choices.append(Choice(_("Move to another machine"), partial(move, client)))
        choices.append(Choice(_("Delete me from this server"), partial(client.open, _forget)))
    return Page("records", _("Your games and standings"), client.back, choices=choices)


def on_arrival(client: Client) -> None:
    def arrived(event: events.Event | None) -> None:
        if isinstance(event, events.Welcome) and not client.stack:
            client.open(records)
            client.changed()

    if client.session:
        client.session.listeners.append(arrived)


def _games(client: Client, before: int | None) -> None:
    def page(found: events.Games, client: Client) -> Page:
        choices = [_past_game(client, game) for game in found.games]
        if found.more and found.games:
            choices.append(Choice(_("Older games"), partial(_games, client, found.games[-1].game)))
        lines = [] if choices else [Text(_("Nothing here yet."))]
        return Page(f"games {before}", _("Your finished games"), client.back, [*lines], choices)

    if client.session:
        client.session.ask(
            requests.Games(before), events.Games, lambda found: client.open(partial(page, found))
        )


def _past_game(client: Client, game: events.PastGame) -> Choice:
    when = f"{datetime.fromtimestamp(game.ended):%Y-%m-%d %H:%M}"
    winners = [clean(name) for seat, name in enumerate(game.names) if seat in game.winners]
    result = _("won by {names}", names=words.listed(winners))
    if game.place:
        result = _("place {n}", n=game.place) + " · " + result

    def page(client: Client) -> Page:
        choices = [
            Choice(_("Review"), partial(review, client, game.game, 1)),
            Choice(_("Save"), partial(save, client, game.game)),
        ]
        lines = [Text(", ".join(map(clean, game.names))), Text(result)]
        return Page("past game", when, client.back, [*lines], choices)

    return Choice(when, partial(client.open, page), result, theirs=True)


def review(client: Client, game: int, round: int) -> None:
    def fetch(round: int, show: Show) -> None:
        def check(told: events.Review) -> None:
            try:
                show(told)
            except InvalidGameData:
                client.remark = _("A DEAL FAILED ITS CHECK. This server may be cheating.")

        if client.session:
            client.session.ask(requests.Review(game, round), events.Review, check)

    fetch(round, lambda first: client.stack.append(Review(first, fetch)))


def save(client: Client, game: int) -> None:
    session, rounds = client.session, list[SavedRound]()

    def page_in(page: events.Fetched) -> None:
        rounds.extend(page.saved.rounds)
        if page.more and page.saved.rounds and len(rounds) < _MOST_ROUNDS:
            fetch()
        else:
            _keep(client, replace(page.saved, rounds=rounds))

    def fetch() -> None:
        if session:
            session.ask(requests.Fetch(game, len(rounds)), events.Fetched, page_in)

    fetch()


def _keep(client: Client, saved: SavedGame) -> None:
    saved = replace(saved, table=clean(saved.table), names=[clean(name) for name in saved.names])
    if client.machine is None:
        choices = [
            Choice(_("Cancel"), client.back),
            Choice(_("Quit and print it"), lambda: client.finish(farewell=to_file(saved).decode())),
        ]
        how = Text(
            _("Over SSH, the game is printed in your terminal, for you to copy into a file.")
        )
        client.open(lambda client: Page("print", _("Save"), client.back, [how], choices))
        return
    try:
        client.remark = _("Saved as {path}", path=client.machine.save_game(saved))
        check_game(saved)
    except Trouble as trouble:
        client.remark = str(trouble)
    except InvalidGameData:
        client.remark += ". " + _("A DEAL FAILED ITS CHECK. This server may be cheating.")


def _standings(client: Client) -> None:
    def page(found: events.Standings, client: Client) -> Page:
        headings = [_("Name"), _("Games"), _("Wins"), _("Rounds"), _("Best")]
        lines: list[Text | Grid] = []
        for title, group in (
            (_("With other people"), found.with_people),
            (_("Against bots alone"), found.with_bots),
        ):
            rows = [
                [
                    clean(each.name),
                    *map(str, (each.games, each.wins, each.rounds_won, each.best or "-")),
                ]
                for each in group
            ]
            if rows:
                lines += [Text(title, "strong"), Grid(headings, rows), Text()]
        return Page(
            "standings", _("Standings"), client.back, lines or [Text(_("Nothing here yet."))]
        )

    if client.session:
        client.session.ask(
            requests.Standings(), events.Standings, lambda found: client.open(partial(page, found))
        )


def move(client: Client) -> None:
    def page(client: Client) -> Page:
        how = _(
            "On the other machine, join this server with this code in place of a table's. It"
            " works once, and brings your seat and your record along."
        )
        code = client.session.move_code if client.session else ""
        return Page(
            "move",
            _("Move to another machine"),
            client.back,
            [Text(code, "command"), Text(), Text(how)],
        )

    if client.session and client.session.move_code:
        client.open(page)
    elif client.session:
        client.session.ask(requests.MoveCode(), events.MoveCode, lambda code: client.open(page))


def _forget(client: Client) -> Page:
    def forget() -> None:
        if client.session:
            done = _("The server has deleted your record.")
            client.session.ask(
                requests.Forget(), events.Forgotten, lambda answer: client.hang_up(done)
            )

    line = Text(
        _("Your standings, settings and list of games on this server will be gone for good.")
    )
    choices = [Choice(_("Cancel"), client.back), Choice(_("Delete me from this server"), forget)]
    return Page("forget", _("Are you sure?"), client.back, [line], choices)
