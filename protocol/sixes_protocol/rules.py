"""House rules. The defaults are the standard game."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, structs

MOST_PLAYERS = 6


class Rules(Struct, frozen=True, kw_only=True):
    chips: Annotated[int, Meta(ge=1, le=100)] = 10
    players: Annotated[int, Meta(ge=3, le=MOST_PLAYERS)] = 5
    deck: Literal[40, 48, 52] = 40
    start: Annotated[int, Meta(ge=5, le=7)] = 6
    ante: Annotated[int, Meta(ge=0, le=5)] = 0
    penalty: Annotated[int, Meta(ge=0, le=5)] = 0
    rounds: Annotated[int, Meta(ge=1, le=100)] | None = None
    sudden_death: bool = False

    @property
    def opening_card(self) -> str:
        return f"{self.start}D"

    def changes(self) -> dict[str, int]:
        """The rules that differ from the standard game."""
        standard = structs.asdict(STANDARD)
        return {
            rule: value for rule, value in structs.asdict(self).items() if value != standard[rule]
        }


STANDARD = Rules()
PRESETS = {"sixes": STANDARD, "cinquillo": Rules(start=5), "sevens": Rules(deck=52, start=7)}
