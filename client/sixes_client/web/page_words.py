"""The few words that the page says by itself, translated here like all the others."""

from functools import cache
from typing import Annotated, Any

from msgspec import Meta, Struct

from sixes_client.text import complaints, phrases
from sixes_client.text.language import _, speak
from sixes_client.text.notation import Notation
from sixes_protocol.cards import RANKS, SUITS

# Each of the page's own words has its name. A `{blank}` is left for the page to fill.
Words = Annotated[dict[str, Any], Meta(title="Words")]


class Term(Struct, frozen=True):
    short: str  # It is a rank as it is printed, or a suit as it is typed.
    name: str


@cache
def words(language: str, *, spanish_deck: bool) -> Words:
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
