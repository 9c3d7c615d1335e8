"""Taking games from a server: one to a file, all of them to a file, or any new ones home."""

from contextlib import suppress

from sixes_client.core import effects
from sixes_client.core.results import own_games
from sixes_client.core.state import State, Steps, ask
from sixes_client.text import complaints
from sixes_client.text.language import _, _n
from sixes_client.user_error import UserError
from sixes_protocol import events, requests

_COPIES_AT_ONCE = 25


def save(state: State, game: int) -> None:
    def steps() -> Steps[None]:
        if not (saved := (yield from own_games.fetch(game))):
            raise UserError(complaints.complaint(events.Error("no_such_game", "")))
        state.do(effects.SaveGame(saved))

    state.tell(_("Saving…"))
    state.run(steps(), "download")


def export(state: State) -> None:
    def show(done: int, total: int) -> None:
        if state.profile.visual:
            state.tell(_("Saving {done} of {total} games…", done=done, total=total))

    def steps() -> Steps[None]:
        known = events.TakenIn(0, 0, [], [[state.here.me.name]])
        if state.here.alone:
            known = yield from ask(requests.TakeIn(state.is_named), events.TakenIn)
        file, _games = yield from own_games.export(known, show)
        state.do(effects.SaveFile(f"sixes-games-{state.moment.date()}", ".jsonl", file))

    state.tell(_("Saving…"))
    state.run(steps(), "download")


def taken_in(taken: events.TakenIn) -> list[str]:
    said = [_n("Added {n} game.", "Added {n} games.", taken.added)]
    if taken.known:
        said.append(_n("{n} was here already.", "{n} were here already.", taken.known))
    if n := taken.corrections:
        said.append(_n("Took in {n} correction.", "Took in {n} corrections.", n))
    said += [_("{name} is taken for a friend.", name=name) for name in taken.friends]
    return said


def copy_home(state: State) -> Steps[None]:
    """Copy each game that has ended here and is not yet at home, however long ago that was."""
    session = state.here
    copied = session.copied
    assert copied is not None

    def is_new(game: events.PastGame) -> bool:
        return game.part != "lesson" and _mark(game) not in copied

    with suppress(UserError):  # Nobody asked for this, and the next game's end tries again.
        games = yield from own_games.listed(
            lambda page: not session.is_copied_whole or any(map(is_new, page))
        )
        new = [each for each in reversed(games) if is_new(each)]
        for first in range(0, len(new), _COPIES_AT_ONCE):
            copies = {}
            for each in new[first : first + _COPIES_AT_ONCE]:
                if saved := (yield from own_games.fetch(each.game)):
                    copies[_mark(each)] = saved
            if copies:
                copied.update(copies)
                state.do(effects.KeepCopies(list(copies.values()), list(copies)))
        session.is_copied_whole = True


def _mark(game: events.PastGame) -> str:
    """Name a game as it now is. A restored server uses a number again, but not with that time."""
    return f"{game.game}:{game.ended}:{game.corrected or game.void:d}"
