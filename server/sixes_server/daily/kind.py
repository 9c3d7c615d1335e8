"""The kind of table at which a daily challenge is played."""

from collections.abc import Callable
from typing import ClassVar

from msgspec import Struct

from sixes_protocol import events
from sixes_protocol.cards import Card
from sixes_protocol.errors import Code, Refusal
from sixes_protocol.rules import Rules
from sixes_server.bots.accuracy import Accuracy
from sixes_server.store.outbox import as_json
from sixes_server.tables.kinds import KINDS, Kind

_KEEP = "INSERT OR IGNORE INTO challenges VALUES (:player, :date, :result, :score, :on_the_day)"


class Daily(Kind, Struct, frozen=True, tag=True):
    """One try at a daily challenge."""

    date: str
    secrets: list[str]  # Each round is dealt from one.
    par: int
    again: bool
    on_the_day: bool  # It was begun on its own date, and so counts toward a streak.

    has_fair_deal: ClassVar[bool] = False
    has_open_seats: ClassVar[bool] = False
    is_kept_on_leaving: ClassVar[bool] = True  # Or leaving would be a way to a second first try.

    @property
    def counts(self) -> bool:
        return not self.again

    @property
    def challenge_date(self) -> str:
        return self.date

    def shuffle(
        self, rules: Rules, round: int, secret: str, contributions: list[str | None]
    ) -> tuple[str, list[Card]]:
        return Kind.shuffle(self, rules, round, self.secrets[round], contributions)

    def finish(
        self,
        write: Callable[..., None],
        game: int,
        player: int,
        chips: int,
        accuracy: Accuracy,
        marks: list[list[bool]],
    ) -> events.Challenge:
        choices = accuracy.choices
        challenge = events.Challenge(
            self.date, choices, accuracy.good, chips, self.par, marks, again=self.again, game=game
        )
        if self.counts:
            write(
                _KEEP,
                player=player,
                date=self.date,
                result=as_json(challenge),
                score=accuracy.good / max(1, choices),
                on_the_day=self.on_the_day,
            )
        return challenge

    def check_shared(self) -> None:
        raise Refusal(Code.NOT_NOW, "The daily challenge is for one player, and cannot be changed.")


KINDS.append(Daily)
