"""Says what is new, asks what is due, and takes one line at a time: a choice or a command."""

import asyncio
from collections import deque
from collections.abc import Callable

from sixes_client.core import intents
from sixes_client.core.scenes import HELP, MENU, Puzzle, Review, Scene
from sixes_client.runtime.runner import Runtime
from sixes_client.terminal import wording
from sixes_client.terminal.capabilities import Capabilities
from sixes_client.terminal.device import copy_sequence
from sixes_client.terminal.line_mode import speech
from sixes_client.terminal.line_mode.speech import Act, Prompt, prompt_for, your_turn
from sixes_client.text import phrases
from sixes_client.text.language import _
from sixes_client.text.notation import Notation
from sixes_protocol.text import CHAT_CHARACTERS, clean, printable

_WARNING_SECONDS = 10
_MOST_REPEATED = 40  # It is counted in lines.


class Dialogue:
    def __init__(
        self, runtime: Runtime, can: Capabilities, write: Callable[[str], None], *, rings: bool
    ) -> None:
        self._runtime = runtime
        self._can = can
        self._write = write
        self._rings = rings
        self._prompt = self._asked = Prompt()
        self._last_line = self._status_messages = self._bells = self._copies = 0
        self._turn: tuple[int | None, float | None] | None = None
        self._deal: str | None = None
        self._holdup = self._code = ""
        self._has_said_pass = False  # The last turn's prompt told of a pass, so the log need not.
        # These were said since the last line was typed.
        self._said: deque[str] = deque(maxlen=_MOST_REPEATED)
        self._said_before: list[str] = []
        self._changed = asyncio.Event()
        self._warning: asyncio.TimerHandle | None = None
        runtime.on_change = self.refresh

    @property
    def secret(self) -> bool:
        return self._prompt.question is not None and self._prompt.question.secret

    @property
    def _notation(self) -> Notation:
        return self._can.notation(self._runtime.scene().style)

    async def next_change(self) -> None:
        self._changed.clear()
        await self._changed.wait()

    def close(self) -> None:
        if self._warning:
            self._warning.cancel()

    # Saying

    def refresh(self) -> None:
        scene = self._runtime.scene()
        self._say_what_is_new(scene)
        before = self._prompt
        self._prompt = prompt_for(scene, self._notation, self._runtime.clock())
        if self._prompt.key != before.key:
            self._ask_what_is_new()
        if scene.your_turn:
            self._has_said_pass = self._prompt.is_pass
        self._follow_turn(scene)
        self._changed.set()

    def _say(self, *lines: str) -> None:
        for line in filter(None, lines):
            self._said.append(line)
            self._write(printable(self._notation.spoken(line)) + "\n")

    def _ask(self) -> None:
        self._asked = self._prompt
        self._say(*self._prompt.lines, *self._prompt.menu)

    def _ask_what_is_new(self) -> None:
        """Ask again, but in a place that the player has not left, say only what has changed."""
        prompt = self._prompt
        heard = self._asked
        if not prompt.place or prompt.place != heard.place:
            self._ask()
            return
        self._asked = prompt
        self._say(*(line for line in prompt.lines if line not in heard.lines))
        if len(prompt.menu) == len(heard.menu):
            self._say(*(line for line in prompt.menu if line not in heard.menu))
        else:
            self._say(*prompt.menu)

    def _say_what_is_new(self, scene: Scene) -> None:
        lines = (line for line in scene.log if not scene.holdup_says(line))
        new = [line for line in lines if line.number > self._last_line]
        self._say(*(line.text for line in new if not (line.mine and self._has_said_pass)))
        self._last_line = scene.log[-1].number if scene.log else self._last_line
        table = scene.table
        if table and table.deal and table.deal != self._deal:
            if self._deal is None and table.hints:
                self._say(_("At any time you can type: hand, table, scores, hint, menu, help."))
            elif self._deal is None:
                self._say(_("At any time you can type: hand, table, scores, menu, help."))
            self._deal = table.deal
            self._say(speech.hand(table, self._notation))
        holdup = wording.holdup(scene)
        if holdup != self._holdup:
            down = scene.holdup and scene.holdup.retry_at is not None
            self._say(f"{holdup} {phrases.reconnecting()}" if down else holdup)
        if table and table.return_code not in ("", self._code):
            self._code = table.return_code
            self._say(phrases.way_back(self._code))
        if scene.bells > self._bells and self._rings:
            self._write("\a")
        if scene.copies > self._copies and self._rings and self._can.term != "dumb":
            self._write(copy_sequence(scene.clipboard))
        elif scene.copies > self._copies:  # Nothing can be asked to copy it, so it is shown.
            self._say(*scene.clipboard.split("\n"))
            self._status_messages = scene.status_messages
        self._copies = scene.copies
        if scene.status_messages > self._status_messages:
            self._say(scene.status_message)
        self._holdup = holdup
        self._bells = scene.bells
        self._status_messages = scene.status_messages

    def _follow_turn(self, scene: Scene) -> None:
        """Call the player to a turn that has come behind a page, and warn them before it ends."""
        number = scene.table.turn.number if scene.table and scene.table.turn else None
        turn = (number, scene.turn_ends_at) if scene.your_turn else None
        if turn == self._turn:
            return
        self._turn = turn
        self.close()
        now = self._runtime.clock()
        if scene.hides_turn:
            self._say(f"{your_turn(scene, now)}. " + _("Type play to go to your hand."))
        if (left := (scene.turn_ends_at or now) - now) > 2 * _WARNING_SECONDS:
            warning = _("{time} left.", time=phrases.seconds(_WARNING_SECONDS))
            loop = asyncio.get_running_loop()
            self._warning = loop.call_later(left - _WARNING_SECONDS, self._say, warning)

    # Listening

    def ready_for(self, line: str) -> bool:
        scene = self._runtime.scene()
        prompt = self._prompt
        word = clean(line).lower()
        if self._runtime.busy:
            return False
        if prompt.question or word in ("quit", _("quit")):
            return True
        if scene.page and scene.page.kind == "progress":
            return False
        if not word:
            return bool(prompt.choices or prompt.enter)
        is_a_choice = word.isdecimal() or self._notation.card_named(word)
        return bool(prompt.choices) or not is_a_choice

    def take(self, line: str) -> None:
        self._said_before = list(self._said)
        self._said.clear()
        prompt = self._prompt
        scene = self._runtime.scene()
        table = scene.front.table if isinstance(scene.front, Puzzle) else scene.table
        text = clean(line[: 4 * CHAT_CHARACTERS])
        count = len(prompt.choices)
        card = self._notation.card_named(text)
        if prompt.question and text:
            self._prompt = Prompt()  # Asked again, if the answer does not settle it.
            self._do(intents.Answer(prompt.question.name, line.strip("\r\n")))
        elif not text:
            self._do(prompt.enter)
        elif text.isdecimal() and len(text) < 4 and 1 <= int(text) <= count:
            self._do(prompt.choices[int(text) - 1][1])
        elif card and table and table.deal:
            self._do(table.play(card))
        elif text.isdecimal():
            self._say(phrases.number_wanted(1, count) if count else _("It is not your turn yet."))
        else:
            self._command("say " + text[1:] if text.startswith("/") else text)

    def _do(self, act: Act | None) -> None:
        if act is None:
            self._ask()
        elif isinstance(act, list):
            self._say(*act)
        else:
            self._runtime.dispatch(act)

    def _command(self, text: str) -> None:
        word, _space, rest = text.partition(" ")
        command = in_english(word)
        act = meaning(command, rest, self._runtime.scene(), self._notation)
        if command in ("look", "repeat"):
            self._do(self._said_before if command == "repeat" and self._said_before else None)
        elif command == "help":
            self._say(*self._help())
        else:
            unknown = _("That is not a card, a number or a command here. Type help.")
            self._do([unknown] if act is None else act)

    def _help(self) -> list[str]:
        """Read the page out and turn back at once, so that whatever was being asked still is."""
        runtime = self._runtime
        before = runtime.scene().front
        runtime.on_change = lambda: None
        runtime.dispatch(HELP)
        page = runtime.scene().page
        if page != before:
            runtime.dispatch(intents.Back())
        runtime.on_change = self.refresh
        return speech.read_out(page, self._notation) if page else []


def in_english(word: str) -> str:
    """Return the command that a word is. It may be typed in English or in the player's language."""
    # For these, the English first letter is enough, in every language.
    with_initials = {
        "hand": _("hand"),
        "table": _("table"),
        "scores": _("scores"),
        "last": _("last"),
        "play": _("play"),
        "menu": _("menu"),
        "back": _("back"),
        "quit": _("quit"),
        "repeat": _("repeat"),
    }
    commands = with_initials | {
        "faster": _("faster"),
        "slower": _("slower"),
        "hint": _("hint"),
        "say": _("say"),
        "reply": _("reply"),
        "look": _("look"),
        "terse": _("terse"),
        "help": _("help"),
    }
    plain = Notation(ascii=True).spell
    names = {plain(translated): english for english, translated in commands.items()}
    names |= {english[0]: english for english in with_initials} | {"?": "help"}
    return names.get(plain(word.lower()), word.lower())


def meaning(command: str, rest: str, scene: Scene, notation: Notation) -> Act | None:
    """Return what a command asks for in this scene, if anything. `rest` is what followed it."""
    match command:
        case "play" if scene.table:
            return intents.ToHand()
        case "faster" | "slower" if scene.table:
            return intents.Hurry(faster=command == "faster")
        case "hint" if scene.table:
            return intents.AskForHint()
        case "say" if scene.table or scene.takes_chat:
            return intents.Say(rest)
        case "reply" if scene.table or scene.takes_chat:
            replies = {str(number): reply for number, reply in enumerate(scene.replies, 1)}
            listed = [f"{_('reply')} {number}: {reply}" for number, reply in replies.items()]
            return intents.Say(replies[rest]) if rest in replies else listed
        case "menu" if MENU in scene.offers():
            return MENU
        case "back":
            return scene.page.back if scene.page else intents.Back()
        case "quit":
            return intents.Quit()
        case "terse":
            return intents.BeTerse(not scene.style.terse)
    return _about_the_cards(command, scene, notation)


def _about_the_cards(command: str, scene: Scene, notation: Notation) -> list[str] | None:
    """Tell of the position in front of the player, which may be a review's or a puzzle's."""
    front = scene.front
    table = front.table if isinstance(front, Puzzle) else scene.table
    if command == "scores" and table:
        return speech.scores(table, scene.page.podium if scene.page else None)
    if command == "last" and isinstance(front, Puzzle):
        return [line.text for line in front.log]
    if command == "last" and table:
        return speech.since_my_move(scene)
    if isinstance(front, Review):
        board = front.board
        own = front.hands if front.you is None else [front.hands[front.you]]
        held = [] if front.you is None else own[0].cards
        hand = speech.hands(own, notation)
    elif table:
        board = table.board
        held = table.hand
        hand = [speech.hand(table, notation)]
    else:
        return None
    if suit := notation.suit_named(command):
        return speech.one_suit(board, held, suit, notation)
    return {"hand": hand, "table": speech.columns(board, notation)}.get(command)
