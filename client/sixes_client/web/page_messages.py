"""What the page and the gateway say to each other, as JSON. Both come from one release."""

from functools import cache
from typing import Annotated, Any

from msgspec import Meta, Struct

from sixes_client.core.intents import Intent
from sixes_client.core.scenes import Line
from sixes_client.text import complaints, phrases
from sixes_client.text.language import _, speak
from sixes_client.text.notation import Notation
from sixes_protocol.cards import RANKS, SUITS

_Short = Annotated[str, Meta(max_length=64)]
_Secret = Annotated[str, Meta(pattern=r"\A([0-9a-f]{64})?\Z")]


# From the page
# Each of the page's own words has its name. A `{blank}` is left for the page to fill.
Words = Annotated[dict[str, Any], Meta(title="Words")]


class Arrival(Struct, frozen=True, tag=True):
    """The first message of a page."""

    tab: _Short  # It is random, and the same until the page is loaded again.
    secret: _Secret = ""  # It is empty if the browser will not store one.
    code: _Short = ""
    watch: bool = False
    # The page came back by itself, and so must not take over from another tab.
    resumed: bool = False
    ticket: _Short = ""
    zone: _Short = ""  # An example is "Europe/Madrid".


class Probe(Struct, frozen=True, tag=True):
    """A request for any answer, since a socket can die without a word."""


FromPage = Probe | Intent


# From the gateway


class QrCode(Struct, frozen=True):
    side: int
    path: str  # It is an SVG path.


class File(Struct, frozen=True):
    name: str
    text: str


class Parting(Struct, frozen=True, omit_defaults=True):
    text: str
    final: bool  # The page then comes back only if the player says so.


class Update(Struct, omit_defaults=True):
    """What has changed since the last update on this socket."""

    now: float  # It is on the scene's clock.
    version: str = ""  # The page's files have this version.
    scene: dict[str, Any] = {}
    table: dict[str, Any] = {}
    lines: list[Line] = []
    first_line: int = 0  # The log has lost those before it. A new `edition` replaces them all.
    words: Words | None = None
    qr_code: QrCode | None = None
    ticket: str = ""
    file: File | None = None
    parting: Parting | None = None


class Term(Struct, frozen=True):
    short: str  # It is a rank as it is printed, or a suit as it is typed.
    name: str


@cache
def words(language: str, *, spanish_deck: bool) -> Words:
    """Return the few words that the page says by itself, translated like all the others."""
    speak(language)
    deck = Notation(spanish_deck)
    blanks = {name: f"{{{name}}}" for name in ("code", "high", "low", "n", "name", "rank", "suit")}
    return {
        "language": language,
        "ranks": {
            rank: Term(deck.rank(f"{rank}D"), deck.rank_name(f"{rank}D")) for rank in RANKS[52]
        },
        "suits": {suit: Term(deck.letter(suit), deck.suit_name(suit)) for suit in SUITS},
        "rank_order": list(RANKS[52]),  # A card's mark is numbered by this.
        "card": _("{rank} of {suit}", **blanks),
        "sixes": _("Sixes"),
        "connecting": _("Getting the table ready…"),
        "link_lost": _("The connection to the server is lost."),
        "no_socket": _(
            "The game cannot be reached. Check that you are on the host's Wi-Fi, turn off any VPN"
            " or iCloud Private Relay, or try another browser."
        ),
        "reconnecting": phrases.reconnecting(),
        "waiting": phrases.waiting_for_server(),
        "not_connected": complaints.not_connected(),
        "play_here": _("Play here"),
        "sending": _("Sending: {text}", text="{text}"),
        "back": _("Back"),
        "menu": _("Menu"),
        "rules": _("Rules"),
        "hint": _("Hint"),
        "chat": _("Chat"),
        "log": _("What has happened"),
        "say": _("Say something"),
        "send": _("Send"),
        "done": _("Continue"),
        "close": _("Close"),
        "pass_": _("Pass"),
        "passed": _("passed"),
        "go_on": _("Go on"),
        "review": _("Review"),
        "take_seat_back": _("Take my seat back"),
        "your_turn": _("Your turn"),
        "to_hand": _("To my hand"),
        "whose_turn": _("{name}'s turn", **blanks),
        "seconds": _("{n} s", **blanks),
        "hand": _("Your hand"),
        "players": _("Players"),
        "pot": _("pot"),
        "chips": _("Chips: {n}", **blanks),
        "cards": _("Cards: {n}", **blanks),
        "table": _("Table {code}", **blanks),
        "scan": _("Scan with the camera"),
        "not_started": _("{suit}: not started.", **blanks),
        "only": _("{suit}: only the {rank}.", **blanks),
        "from_to": _("{suit}: from {low} to {high}.", **blanks),
        "before": _("{name}: previous", **blanks),
        "after": _("{name}: next", **blanks),
        "move": _("Move"),
        "next_move": _("Next move"),
        "previous_move": _("Previous move"),
        "next_round": _("Next round"),
        "previous_round": _("Previous round"),
        "next_mistake": _("Next mistake"),
        "try_again": _("Try again"),
        "by_round": _("chips, round by round"),
        "by_touch": _(
            "Tap a card to play it. Tap one that fits before your turn, and it goes next."
        ),
        "by_keys": _(
            "With a keyboard: the arrows choose and Enter plays, or type a card, such as {example}."
            " T is a hint, / the chat, ? the rules, and Esc the menu.",
            example=deck.typed("7D"),
        ),
    }
