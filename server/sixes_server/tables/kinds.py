"""What a table is for, and everything in which the kinds differ."""

from typing import Any, ClassVar

from msgspec import Struct, convert

from sixes_protocol import events
from sixes_protocol.cards import Card
from sixes_protocol.errors import Code, Refusal
from sixes_protocol.fair_deal import shuffled
from sixes_protocol.options import TableOptions
from sixes_protocol.rules import Rules
from sixes_server.bots.accuracy import Accuracy
from sixes_server.tables import lesson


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
        return secret, lesson.DECK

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
