"""The words that can be typed in line mode, and what each one asks for."""

from sixes_client.core import intents
from sixes_client.core.scenes import MENU, Puzzle, Review, Scene
from sixes_client.terminal.line_mode import speech
from sixes_client.terminal.line_mode.speech import Act
from sixes_client.text.language import _
from sixes_client.text.notation import Notation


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
