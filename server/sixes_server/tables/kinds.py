"""What a table is for, and everything in which the kinds differ."""

from typing import Any, ClassVar

from msgspec import Struct, convert

from sixes_protocol import events, requests
from sixes_protocol.cards import Card
from sixes_protocol.errors import Code, Refusal
from sixes_protocol.fair_deal import shuffled
from sixes_protocol.options import TableOptions
from sixes_protocol.rules import Rules
from sixes_server.bots.accuracy import Accuracy

LESSON_TABLE = requests.Create(rules=Rules(rounds=1), private=True, turn_seconds=0)

# Whatever the learner plays, this deal brings up every rule.
_LESSON_HANDS = (
    "6D KD 3H 5H 7H 4S 4C JC",
    "4D JD QD 4H KH QS AC QC",
    "3D 7D 2H AS 6S 6C 7C KC",
    "AD 5D AH JH 2S JS KS 3C",
    "2D 6H QH 3S 5S 7S 2C 5C",
)
# The learner, in seat 0, deals, and so gets the last card of each five.
LESSON_DECK = [
    card
    for five in zip(*map(str.split, _LESSON_HANDS[1:] + _LESSON_HANDS[:1]), strict=True)
    for card in five
]


class Kind:
    """The answers for an ordinary table. Each kind is a struct that changes some of them."""

    __slots__ = ()

    is_recorded: ClassVar[bool] = True  # Its games are tallied, listed and reviewed.
    has_fair_deal: ClassVar[bool] = True  # Otherwise its cards and its bots' answers are fixed.
    has_open_seats: ClassVar[bool] = True
    is_kept_on_leaving: ClassVar[bool] = False  # Leaving it in mid-game only sets it aside.
    is_awaited: ClassVar[bool] = False  # Other tables wait for it, and it has no host.

    @property
    def tournament_game(self) -> tuple[int | None, int | None]:
        """Its tournament's number in the ledger, and which of that one's games this is."""
        return None, None

    @property
    def tournament(self) -> str | None:
        return None

    @property
    def challenge_date(self) -> str | None:
        return None

    def shuffle(
        self, rules: Rules, round: int, secret: str, contributions: list[str | None]
    ) -> tuple[str, list[Card]]:
        """Return the secret and the deck of a round, which is counted from 0."""
        return secret, shuffled(rules.deck, secret, contributions)

    def result(
        self, game: int, chips: int, accuracy: Accuracy, marks: list[list[bool]]
    ) -> events.Challenge | None:
        """Return the result of a game that is a challenge."""
        return None

    def check_shared(self) -> None:
        """Raise a Refusal unless it can have onlookers, stand-ins and rematches."""

    def check_changeable(self) -> None:
        """Raise a Refusal unless its options and its company can change."""
        self.check_shared()


class Ordinary(Kind, Struct, frozen=True, tag=True):
    pass


class Lesson(Kind, Struct, frozen=True, tag=True):
    is_recorded: ClassVar[bool] = False
    has_fair_deal: ClassVar[bool] = False
    has_open_seats: ClassVar[bool] = False

    def shuffle(
        self, rules: Rules, round: int, secret: str, contributions: list[str | None]
    ) -> tuple[str, list[Card]]:
        return secret, LESSON_DECK

    def check_changeable(self) -> None:
        raise Refusal(
            Code.NOT_NOW, "The lesson is for one, as it is. Create a table instead.", "lesson"
        )


class InTournament(Kind, Struct, frozen=True, tag=True):
    code: str
    number: int
    game: int

    has_open_seats: ClassVar[bool] = False
    is_awaited: ClassVar[bool] = True

    @property
    def tournament(self) -> str:
        return self.code

    @property
    def tournament_game(self) -> tuple[int, int]:
        return self.number, self.game


KINDS: list[type[Kind]] = [Ordinary, Lesson, InTournament]  # A feature may add its own.


def read_kind(stored: dict[str, Any]) -> Kind:
    (kind,) = (each for each in KINDS if each.__name__ == stored["type"])
    return convert(stored, kind)


class Setup(TableOptions, frozen=True, kw_only=True):
    """A table's options, and what it was opened for."""

    origin: str  # This is the creator's address, for the limits on tables and storage.
    kind: Kind = Ordinary()
