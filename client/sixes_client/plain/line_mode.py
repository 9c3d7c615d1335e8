"""Says what is new, asks what is due, and takes one line at a time."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Protocol

from sixes_client.client import Client
from sixes_client.language import _
from sixes_client.pages import leaving
from sixes_client.pages.help import how_to_play
from sixes_client.pages.lobby import return_code
from sixes_client.pages.menu import table_menu
from sixes_client.pages.page import Choice, Page
from sixes_client.pages.scene import scene
from sixes_client.plain import speech
from sixes_client.plain.prompts import Prompt, page_prompt, review_prompt
from sixes_client.play import coach, situation, words
from sixes_client.play.look import Look, mark
from sixes_client.play.review import Review
from sixes_client.play.session import Session
from sixes_protocol import requests
from sixes_protocol.text import CHAT_CHARACTERS, clean, printable
from sixes_protocol.view import View

_WARNING_SECONDS = 10


class Console(Protocol):
    interactive: bool  # a person at a terminal, rather than a pipe

    def write(self, text: str) -> None: ...

    def hide_typing(self, hidden: bool) -> None: ...

    async def read_line(self) -> str | None:
        """None at the end of input."""


class LineMode:
    def __init__(self, client: Client, console: Console) -> None:
        self._client, self._console = client, console
        self._prompt = Prompt()
        self._session: Session | None = None
        self._told = self._bells = 0
        self._holdup = self._code = ""
        self._round: object = None
        self._asked = asyncio.Event()
        self._warning: asyncio.TimerHandle | None = None
        client.on_change = self.refresh

    async def run(self) -> None:
        self.refresh()
        try:
            while (line := await self._console.read_line()) is not None:
                # A script types ahead; its answers wait until there is a question.
                while not self._console.interactive and not self.ready_for(line):
                    self._asked.clear()
                    await self._asked.wait()
                on_a_page = isinstance(scene(self._client), Page)
                self.take(line)
                if on_a_page and not self._console.interactive and self._client.session:
                    self._client.session.await_answers()
                await asyncio.sleep(0)
        finally:
            if self._warning:
                self._warning.cancel()
        self._client.finish()

    def interrupt(self) -> None:
        leaving.interrupt(self._client, scene(self._client))
        self._client.changed()

    # Saying

    def _say(self, *lines: str) -> None:
        for line in filter(None, lines):
            self._console.write(printable(self._client.look.spoken(line)) + "\n")

    def refresh(self) -> None:
        client = self._client
        if client.finished:
            return
        if client.session is not self._session:
            self._session, self._told, self._bells = client.session, 0, 0
        if client.session:
            self._tell_news(client.session)
        remark, client.remark = client.remark, ""
        self._say(remark)
        before, self._prompt = self._prompt, self._current_prompt()
        if self._prompt.key != before.key:
            self._ask()
        self._asked.set()

    def _ask(self) -> None:
        prompt = self._prompt
        self._say(*prompt.lines, *speech.numbered(prompt.choices))
        self._console.hide_typing(prompt.question is not None and prompt.question.secret)

    def _tell_news(self, session: Session) -> None:
        view = session.view
        self._say(*(line.text for line in session.story.lines if line.number > self._told))
        self._told = session.story.told
        if session.result:  # It has been read out, so there is nothing to wait for.
            self._say(coach.lesson(session.result) if session.result.lesson else "")
            session.result = None
        round = view and (view.game_number, view.game.round, view.seat)
        if view and view.game.in_play and round != self._round:
            if self._round is None:
                self._say(_("At any time you can type: hand, table, scores, hint, menu, help."))
            self._round = round
            self._say(*(speech.hand(view) if view.seat is not None else [situation.role(session)]))
        if (holdup := situation.holdup(session, countdown=False)) != self._holdup:
            self._holdup = holdup
            self._say(holdup)
        if view and session.return_code != self._code:
            self._code = session.return_code
            self._say(*(line.text for line in return_code(session)))
        if (
            session.turn.bells > self._bells
            and self._client.preferences.bell
            and self._console.interactive
        ):
            self._console.write("\a")
        self._bells = session.turn.bells

    def _current_prompt(self) -> Prompt:
        now, session = scene(self._client), self._client.session
        if isinstance(now, Page):
            return page_prompt(now)
        if isinstance(now, Review):
            return review_prompt(self._client, now, self._say)
        if not session or not session.turn.mine or now.turn is None or now.away:
            return Prompt()
        lesson = [session.turn.teaching] if now.lesson else []
        if not now.playable:
            return Prompt(
                now.turn.turn,
                lesson or [words.forced_pass(now)],
                enter=partial(session.turn.play, None),
            )
        left = session.turn.seconds_left()
        heading = _("Your turn") + (f", {words.seconds(left)}" if left is not None else "")
        choices = [Choice(mark(card), partial(session.turn.play, card)) for card in now.playable]
        lines = [*lesson, f"{heading}. " + _("Type a card or its number:")]
        if now.turn.turn != self._prompt.key:
            self._warn_later(session, now.turn.turn, left)
        return Prompt(
            now.turn.turn, lines, choices, enter=choices[0].act if len(choices) == 1 else None
        )

    def _warn_later(self, session: Session, turn: int, left: int | None) -> None:
        def warn() -> None:
            if self._prompt.key == turn:
                self._say(_("{time} left.", time=words.seconds(_WARNING_SECONDS)))

        if self._warning:
            self._warning.cancel()
        if left is not None and left > 2 * _WARNING_SECONDS:
            self._warning = asyncio.get_running_loop().call_later(left - _WARNING_SECONDS, warn)

    # Listening

    def ready_for(self, line: str) -> bool:
        session, prompt, word = self._client.session, self._prompt, clean(line).lower()
        if session and session.busy:
            return False
        if prompt.question or word in ("quit", _("quit")):
            return True
        if session and session.arriving and not self._client.stack:
            return False
        if not word:
            return bool(prompt.choices or prompt.enter)
        return bool(prompt.choices) or not (
            word.isdecimal() or word in self._client.look.typed_cards()
        )

    def take(self, line: str) -> None:
        client, prompt = self._client, self._prompt
        session, text = client.session, clean(line[: 4 * CHAT_CHARACTERS])
        card = client.look.typed_cards().get(text.lower())
        page = scene(client)
        if prompt.question and isinstance(page, Page):
            self._prompt = Prompt()  # Asked again, if the answer does not settle it.
            if text:
                prompt.question.answer(line.strip("\r\n")[: prompt.question.longest])
            else:
                page.back()
        elif session and session.view and session.view.away and isinstance(page, View) and not text:
            session.turn.set_stand_in(False)
        elif not text:
            (prompt.enter or self._ask)()
        elif text.isdecimal() and len(text) < 4 and 1 <= int(text) <= len(prompt.choices):
            prompt.choices[int(text) - 1].act()
        elif card and session and session.view and session.view.phase == "playing":
            session.turn.play(card)
        elif text.isdecimal():
            count = len(prompt.choices)
            self._say(
                _("Type a number from {least} to {most}.", least=1, most=count)
                if count
                else _("It is not your turn yet.")
            )
        else:
            self._command(text, page)
        client.changed()

    def _command(self, text: str, page: Page | Review | View) -> None:
        client, session = self._client, self._client.session
        view = session.view if session else None
        word, _space, rest = ("say " + text[1:] if text.startswith("/") else text).partition(" ")
        back = page.back if isinstance(page, Page) else client.back
        commands: list[tuple[tuple[str, ...], Callable[[], object]]] = [
            (("help", "?", _("help")), lambda: self._say(*speech.page(how_to_play(client)))),
            (("look", _("look")), self._ask),
            (("back", _("back")), back),
            (("quit", _("quit")), partial(leaving.quit, client)),
        ]
        if session and view:
            over = speech.chips_by_round(view) if view.phase == "over" else []
            commands += [
                (("hand", _("hand")), lambda: self._say(*speech.hand(view))),
                (("table", _("table")), lambda: self._say(*speech.columns(view.game, client.look))),
                (("scores", _("scores")), lambda: self._say(*speech.scores(view), *over)),
                (("hint", _("hint")), session.turn.ask_for_hint),
                (("menu", _("menu")), partial(client.open, table_menu)),
                (("say", _("say")), partial(session.send, requests.Chat(rest[:CHAT_CHARACTERS]))),
            ]
        unaccented = Look(ascii=True).spell
        for names, act in commands:
            if unaccented(word.lower()) in map(unaccented, names):
                act()
                return
        self._say(_("That is not a card, a number or a command here. Type help."))
