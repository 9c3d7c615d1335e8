"""`sixes bot`: a front end whose player is a user's program."""

import asyncio
import sys
from collections.abc import Callable
from pathlib import Path

from sixes_client.commands import flags
from sixes_client.commands.launch import Launch
from sixes_client.core import intents, reports, words
from sixes_client.core.scenes import Exit
from sixes_client.core.state import Tournament
from sixes_client.core.tables import table_log
from sixes_client.runtime import files
from sixes_client.text.language import _
from sixes_client.user_error import UserError
from sixes_protocol.bot_script import BotError, compile_bot, search_path
from sixes_protocol.bot_view import BotView
from sixes_protocol.cards import Card
from sixes_protocol.text import NAME_CELLS, clean, clip
from sixes_protocol.view import View


def add_commands(add: flags.AddCommand) -> None:
    parser = add("bot", _bot)
    parser.add_argument("file", type=Path, metavar="FILE.py")
    parser.add_argument("address", metavar="ADDRESS")
    parser.add_argument("code", metavar="CODE")
    flags.add_password(parser)


def _bot(launch: Launch) -> Exit:
    """Seat a bot of your own."""
    options = launch.options
    profile = launch.runtime.state.profile
    path = options["file"]
    sys.path = search_path(path, sys.path, Path.cwd())
    try:
        bot = _Bot(launch, compile_bot(files.read_named(path), path))
    except BotError as fault:
        raise UserError(str(fault)) from None
    stem = clip(clean(path.stem), NAME_CELLS)
    profile.given_name = profile.given_name or stem or "bot"
    profile.visual = False
    profile.script = True
    launched = reports.Launched(intents.JoinServer(options["address"], options["code"]))
    return asyncio.run(launch.runtime.run(launched, bot.run))


class _Bot:
    """It plays one game, or one tournament. Its function is given a view, not a scene."""

    def __init__(self, launch: Launch, choose: Callable[[BotView], Card]) -> None:
        self._launch = launch
        self._runtime = launch.runtime
        self._choose = choose
        # It counts the rounds that have ended, once the bot's game has begun.
        self._rounds: int | None = None
        self._away = False

    async def run(self) -> None:
        self._runtime.on_change = self._act
        await asyncio.Future()

    @property
    def _tournament(self) -> Tournament | None:
        session = self._runtime.state.session
        return session.tournament if session else None

    def _act(self) -> None:
        scene = self._runtime.scene()
        table = self._runtime.state.table
        dispatch = self._runtime.dispatch
        if self._tournament and self._tournament.snapshot.phase == "over":
            dispatch(intents.Quit())
        elif table:
            self._at_table(table.view, to_move=scene.your_turn)
        elif scene.page and scene.page.question:
            needed = _("This server has a password. Add --ask-password, or set SIXES_PASSWORD.")
            dispatch(reports.SessionFailed(scene.status_message or needed))
        elif scene.page and intents.TrustServer() in scene.offers():
            changed = _(
                "The server has changed. Check it with `sixes join` before sending a password."
            )
            dispatch(reports.SessionFailed(changed))
        elif scene.status_message and not self._tournament:  # It has been refused, or sent away.
            dispatch(reports.SessionFailed(scene.status_message))

    def _at_table(self, view: View, to_move: bool) -> None:
        dispatch = self._runtime.dispatch
        if view.round_over and self._rounds not in (None, len(view.history)):
            print(self._launch.written(table_log.round_end(view).words()), flush=True)
        if view.phase == "playing" or self._rounds is not None:
            self._rounds = len(view.history)
        if view.phase == "over" and self._rounds is not None:
            print(self._launch.written(words.game_won(view)), flush=True)
            self._rounds = None
            if not self._tournament:
                dispatch(intents.Quit())
        elif view.away != self._away:
            self._away = view.away
            dispatch(intents.StandIn(False))
        elif to_move and view.turn:
            try:
                card = self._choose(view.for_bot()) if view.playable else None
            except BotError as fault:
                dispatch(reports.SessionFailed(str(fault)))
            else:
                dispatch(intents.Play(card, view.turn.turn))
