"""The words that can be typed in line mode, and what each one asks for."""

from collections.abc import Callable
from typing import NamedTuple

from sixes_client.core import intents
from sixes_client.core.scenes import MENU, Puzzle, Review, Scene, Table
from sixes_client.terminal.line_mode import speech
from sixes_client.terminal.line_mode.prompts import Act
from sixes_client.text.language import _
from sixes_client.text.notation import Notation


class Command(NamedTuple):
    """A word that line mode obeys. It can be typed in English or in the player's language."""

    english: str
    translated: str
    act: Callable[[], Act | None]  # None asks the question again.
    has_initial: bool = False  # Its English first letter is enough, in every language.


def find(word: str, commands: list[Command]) -> Command | None:
    plain = Notation(ascii=True).spell
    word = plain(word.lower())
    for command in commands:
        initial = command.english[0] if command.has_initial else None
        if word in (command.english, plain(command.translated), initial):
            return command
    return None


def available(scene: Scene, notation: Notation, rest: str) -> list[Command]:
    """Return the commands that mean something in this scene. `rest` is what followed the word."""
    page = scene.page
    commands = []
    if isinstance(scene.front, Review):
        commands += _in_a_review(scene.front, notation)
    if isinstance(scene.front, Puzzle):
        commands += _in_a_puzzle(scene.front, notation)
    if scene.table:
        commands += _at_a_table(scene, scene.table, notation)
    if scene.table or scene.takes_chat:
        commands.append(Command("say", _("say"), lambda: intents.Say(rest)))
        commands.append(Command("reply", _("reply"), lambda: _reply(scene, rest)))
    if MENU in scene.offers():
        commands.append(Command("menu", _("menu"), lambda: MENU, has_initial=True))
    return [
        *commands,
        Command("back", _("back"), lambda: page.back if page else intents.Back(), has_initial=True),
        Command("quit", _("quit"), intents.Quit, has_initial=True),
        Command("look", _("look"), lambda: None),
        Command("terse", _("terse"), lambda: intents.BeTerse(not scene.style.terse)),
    ]


def about_a_suit(word: str, scene: Scene, notation: Notation) -> list[str] | None:
    suit = notation.suit_named(word)
    if suit and isinstance(review := scene.front, Review):
        held = [] if review.you is None else review.hands[review.you].cards
        return speech.one_suit(review.board, held, suit, notation)
    table = scene.front.table if isinstance(scene.front, Puzzle) else scene.table
    if suit and table:
        return speech.one_suit(table.board, table.hand, suit, notation)
    return None


def _in_a_review(review: Review, notation: Notation) -> list[Command]:
    """Return a review's commands.

    They come before the table's, and so tell of the position under review.
    """
    own = review.hands if review.you is None else [review.hands[review.you]]
    return [
        Command("hand", _("hand"), lambda: speech.hands(own, notation), has_initial=True),
        Command(
            "table", _("table"), lambda: speech.columns(review.board, notation), has_initial=True
        ),
    ]


def _in_a_puzzle(puzzle: Puzzle, notation: Notation) -> list[Command]:
    table = puzzle.table
    return [
        *_about_the_cards(table, notation),
        Command("scores", _("scores"), lambda: speech.scores(table, None), has_initial=True),
        Command("last", _("last"), lambda: [it.text for it in puzzle.log], has_initial=True),
    ]


def _about_the_cards(table: Table, notation: Notation) -> list[Command]:
    return [
        Command("hand", _("hand"), lambda: [speech.hand(table, notation)], has_initial=True),
        Command(
            "table", _("table"), lambda: speech.columns(table.board, notation), has_initial=True
        ),
    ]


def _at_a_table(scene: Scene, table: Table, notation: Notation) -> list[Command]:
    podium = scene.page.podium if scene.page else None
    return [
        *_about_the_cards(table, notation),
        Command("scores", _("scores"), lambda: speech.scores(table, podium), has_initial=True),
        Command("last", _("last"), lambda: speech.since_my_move(scene), has_initial=True),
        Command("play", _("play"), intents.ToHand, has_initial=True),
        Command("faster", _("faster"), lambda: intents.Hurry(faster=True)),
        Command("slower", _("slower"), lambda: intents.Hurry(faster=False)),
        Command("hint", _("hint"), intents.AskForHint),
    ]


def _reply(scene: Scene, number: str) -> Act:
    numbered = {str(place): reply for place, reply in enumerate(scene.replies, 1)}
    if number in numbered:
        return intents.Say(numbered[number])
    return [f"{_('reply')} {place}: {reply}" for place, reply in numbered.items()]
