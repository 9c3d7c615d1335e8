"""House rules. The defaults are the standard game."""

from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Struct, structs

from sixes_protocol.declarations import means, with_every_field_optional

MOST_PLAYERS = 6


class Rules(Struct, frozen=True, kw_only=True):
    chips: Annotated[int, means("starting chips", 1, 100)] = 10
    players: Annotated[int, means("seats at the table", 3, MOST_PLAYERS)] = 5
    deck: Annotated[Literal[40, 48, 52], means("cards in the deck")] = 40
    start: Annotated[int, means("the rank that starts each suit's line", 5, 7)] = 6
    ante: Annotated[int, means("chips into the pot before each round", 0, 5)] = 0
    penalty: Annotated[int, means("chips to the winner for each card left", 0, 5)] = 0
    rounds: Annotated[int, means("end after this many rounds", 1, 100)] | None = None
    sudden_death: Annotated[bool, means("end the instant a last chip is paid")] = False

    @property
    def opening_card(self) -> str:
        return f"{self.start}D"

    def changes(self) -> dict[str, int]:
        """Return the rules that differ from the standard game."""
        standard = structs.asdict(STANDARD)
        return {
            rule: value for rule, value in structs.asdict(self).items() if value != standard[rule]
        }


# A type checker cannot see the fields of a derived struct, so it is shown a plain one.
if TYPE_CHECKING:
    RuleChanges = Struct
else:
    RuleChanges = with_every_field_optional(Rules)

STANDARD = Rules()
PRESETS = {"sixes": STANDARD, "cinquillo": Rules(start=5), "sevens": Rules(deck=52, start=7)}
