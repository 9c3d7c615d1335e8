"""House rules. The defaults are the standard game."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType, structs

MOST_PLAYERS = 6

_Chips = Annotated[int, Meta(ge=1, le=100)]
_Players = Annotated[int, Meta(ge=3, le=MOST_PLAYERS)]
_Deck = Literal[40, 48, 52]
_Start = Annotated[int, Meta(ge=5, le=7)]
_Payment = Annotated[int, Meta(ge=0, le=5)]
_Rounds = Annotated[int, Meta(ge=1, le=100)]


class Rules(Struct, frozen=True, kw_only=True):
    chips: _Chips = 10
    players: _Players = 5
    deck: _Deck = 40
    start: _Start = 6
    ante: _Payment = 0
    penalty: _Payment = 0
    rounds: _Rounds | None = None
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


class RuleChanges(Struct, frozen=True, kw_only=True):
    """Some of the rules. One that is unset stays as it is; `rounds=None` lifts that limit."""

    chips: _Chips | UnsetType = UNSET
    players: _Players | UnsetType = UNSET
    deck: _Deck | UnsetType = UNSET
    start: _Start | UnsetType = UNSET
    ante: _Payment | UnsetType = UNSET
    penalty: _Payment | UnsetType = UNSET
    rounds: _Rounds | UnsetType | None = UNSET
    sudden_death: bool | UnsetType = UNSET

    @classmethod
    def to(cls, rules: Rules) -> "RuleChanges":
        """Whatever the rules were, they become these."""
        return cls(**structs.asdict(rules))

    def applied_to(self, rules: Rules) -> Rules:
        named = structs.asdict(self).items()
        return structs.replace(rules, **{rule: each for rule, each in named if each is not UNSET})


STANDARD = Rules()
PRESETS = {"sixes": STANDARD, "cinquillo": Rules(start=5), "sevens": Rules(deck=52, start=7)}
