"""One table's evening: people come and go, turns open and run out, games pause and go on.

Every method is given the time, and assumes that `refusals` has passed the request.
"""

from collections import deque
from math import inf

from sixes_protocol import events
from sixes_protocol.cards import Card
from sixes_protocol.fair_deal import commitment_to
from sixes_protocol.requests import Level
from sixes_protocol.values import Phase
from sixes_server.engine.game import Game
from sixes_server.lobby.absence import Absence, Pause
from sixes_server.lobby.herald import Herald
from sixes_server.lobby.house import House
from sixes_server.lobby.match import Match
from sixes_server.lobby.players import Player
from sixes_server.lobby.seating import Seat, Seating
from sixes_server.settings import DAY
from sixes_server.store import facts

PACES_BETWEEN_ROUNDS = 7.5  # six seconds at the usual pace


class Table:
    def __init__(self, house: House, code: str, setup: facts.Setup) -> None:
        self.house, self.code, self.setup = house, code, setup
        self.seating = Seating(setup.rules.players, setup.bots)
        self.match: Match | None = None
        self.chat: deque[events.Said] = deque(maxlen=house.settings.chat_history)
        self.kicked: set[str] = set()
        self.turn = 0
        self._secret = house.secret()  # of the next deal
        self.since = 0.0  # when the open turn, the rest between rounds, or the pause began
        self.absence = Absence(self.seating, house.settings)
        self.alarm = inf  # when the lobby will next wake this table
        self.herald = Herald(self)
        self._saved: facts.TableSet | None = None

    @property
    def phase(self) -> Phase:
        if self.match is None:
            return "waiting"
        return "over" if self.match.result else "playing"

    @property
    def paused(self) -> Pause:
        return self.absence.paused

    @property
    def game(self) -> Game:
        assert self.match is not None
        return self.match.game

    @property
    def commitment(self) -> str | None:
        return None if self.setup.lesson else commitment_to(self._secret)

    @property
    def turn_open(self) -> bool:
        return self.match is not None and self.match.game.face_up.in_play

    # People

    def seats_for(self, player: Player | None) -> list[int]:
        if self.setup.lesson and self.match:
            return []
        return self.seating.open_to(player) if self.match else self.seating.empty()

    def join(self, player: Player, wanted: int | None, now: float) -> None:
        if self.seating.number_of(player) is None:
            if wanted is None:
                wanted = self.seating.spectators.get(player)
            number = self.seats_for(player)[0] if wanted is None else wanted
            if self.phase == "playing":  # Only at a deal, or they could see two hands.
                self.seating.spectators[player] = number
            else:
                self.seating.sit(player, number)
        player.table = self
        self.settle(now, newcomer=player)

    def watch(self, player: Player, now: float) -> None:
        if self.seating.number_of(player) is None:
            self.seating.spectators[player] = None
        player.table = self
        self.settle(now, newcomer=player)

    def remove(self, player: Player, now: float) -> None:
        player.table = None
        self.seating.spectators.pop(player, None)
        if (number := self.seating.number_of(player)) is not None:
            self.seating.vacate(number, for_a_bot=self.match is not None)
        if self.seating.people():
            self.settle(now)

    def drop(self, player: Player, now: float) -> None:
        if seat := self.seat_of(player):
            seat.dropped_at = now
            self.settle(now)
        else:
            self.remove(player, now)

    def come_back(self, player: Player, now: float) -> None:
        if seat := self.seat_of(player):
            waited_for = seat.away and seat.dropped_at is not None and self.turn_open
            if waited_for and seat is self.seating[self.game.seat] and not self.paused:
                self.since = now  # Their clock ran while they could not see it.
            seat.dropped_at, seat.away, seat.timeouts = None, False, 0
        self.settle(now, newcomer=player)

    def set_away(self, player: Player, away: bool, now: float) -> None:
        if seat := self.seat_of(player):
            seat.away, seat.timeouts = away, 0
        self.settle(now, newcomer=player)

    def add_bot(self, level: Level | None, now: float) -> None:
        self.seating.add_bot(self.seating.empty()[0], level)
        self.settle(now)

    def remove_bot(self, number: int, now: float) -> None:
        self.seating.vacate(number, for_a_bot=False)
        self.settle(now)

    def say(self, player: Player, text: str) -> None:
        self.chat.append(events.Said(player.name, text))
        self.herald.tell_all(events.Said(player.name, text))

    def seat_of(self, player: Player) -> Seat | None:
        number = self.seating.number_of(player)
        return None if number is None else self.seating[number]

    # The game

    def contribute(self, player: Player, contribution: str) -> None:
        seat = self.seat_of(player)
        assert seat is not None and self.commitment is not None
        seat.contribution = contribution
        self._save()
        self.house.outbox.tell(player.link, events.Contributed(self.commitment, contribution))

    def start(self, now: float) -> None:
        for number in self.seating.empty():
            self.seating.add_bot(number)
        self.match = Match.begin(self.house, self.code, self.setup, self.seating.host)
        self._deal(now)

    def play(self, card: Card | None, now: float) -> None:
        """A person's own move."""
        seat = self.seating[self.game.seat]
        if card is not None:  # Clients pass by themselves, so a pass shows no sign of life.
            seat.timeouts = 0
        self._move(card, now, by_bot=False)
        if seat.away:
            seat.away = False
            self.settle(now)

    def take_break(self, now: float) -> None:
        self.absence.on_break = True
        self.settle(now)

    def resume(self, now: float) -> None:
        self.absence.excuse()
        self.settle(now)
        self.absence.stragglers_until = -inf

    def restart_clocks(self, now: float) -> None:
        """After time in which the server took no requests, and nobody could come back."""
        self.absence.restart_clocks(now)
        self.turn += 1
        self.since = now
        self._review(now)
        self.herald.show_all()
        self.herald.turn(now)

    def _deal(self, now: float) -> None:
        assert self.match is not None
        self.seating.seat_those_waiting()
        self.turn += 1
        self.match.deal(self._secret, self.seating.take_contributions(), self.turn)
        self._secret = self.house.secret()
        self._review(now)
        self.since = now
        if self.game.face_up.round == 1 or self.herald.seats_changed():
            self.herald.show_all()
        else:
            self.herald.update(now, None)
        self.herald.dealt()
        self._go_on(now)

    def _move(self, card: Card | None, now: float, *, by_bot: bool) -> None:
        assert self.match is not None
        self.turn += 1
        self.since = now
        self.herald.tell_all(self.match.move(card, by_bot, self.turn))
        self._go_on(now)

    def _go_on(self, now: float) -> None:
        assert self.match is not None
        if self.turn_open:
            self.herald.turn(now)
            return
        if round_over := self.game.round_over():
            self.herald.tell_all(round_over)
        if (proof := self.match.proof()) and proof.secret:
            self.herald.tell_all(events.Revealed(proof.secret))
        if self.game.face_up.over:
            names = [self.seating[number].name for number in range(self.setup.rules.players)]
            self.herald.tell_all(self.match.finish(names))
            self.seating.seat_those_waiting()
            self.settle(now)

    # Time

    def deadline(self) -> float:
        return min(self.absence.due, self._game_due())

    def expired(self, now: float) -> bool:
        return self.paused is not None and now >= self._game_due()

    def overdue(self, now: float) -> list[Player]:
        return [] if self.phase == "playing" else self.absence.overdue(now)

    def wake(self, now: float) -> None:
        """Do what is due, but at most one move: a table of quick bots must not hog the server."""
        if now >= self.absence.due:
            self.absence.stand_in(now)
            self.settle(now)
        if self.paused or now < self._game_due():
            return
        if not self.turn_open:
            self._deal(now)
            return
        assert self.match is not None
        seat = self.seating[self.game.seat]
        self._move(self.match.bot_move(seat.level), now, by_bot=True)
        if seat.player and not seat.away:
            seat.timeouts += 1
            seat.away = seat.timeouts >= self.house.settings.away_turns
            self.settle(now)

    def _game_due(self) -> float:
        if self.match is None or self.match.result:
            return inf
        if self.paused:
            return self.since + self.house.settings.keep_paused_days * DAY
        if not self.turn_open:
            return self.since + self.setup.pace * PACES_BETWEEN_ROUNDS
        seat = self.seating[self.match.game.seat]
        if seat.player and not seat.away:
            return self.since + (self.setup.turn_seconds or inf)
        due = self.since + self.setup.pace
        return due if seat.dropped_at is None else max(due, self.absence.stragglers_until)

    # Keeping everything in step

    def settle(self, now: float, newcomer: Player | None = None) -> None:
        """After any change of people: pause or go on, save, and tell those who need to know."""
        was_paused = self.paused
        self._review(now)
        went_on = was_paused and was_paused != self.paused and self.paused != "break"
        if went_on or self.herald.seats_changed():
            self.herald.show_all()
            self.herald.turn(now)
        else:
            self.herald.update(now, newcomer)

    def _review(self, now: float) -> None:
        before = self.paused
        self.absence.review(now, playing=self.phase == "playing")
        if self.paused != before:
            self.since = now
            self.turn += before == "break"  # A move refused during the break can be made again.
        if self.match and not self.match.result:
            self.match.take_attendance(dict(self.seating.audience()))
        self._save()

    def _save(self) -> None:
        record = self.record()
        if record != self._saved:
            self.house.outbox.facts.append(record)
            self._saved = record

    def record(self) -> facts.TableSet:
        seats = [seat.record() if seat else None for seat in self.seating.seats]
        game = self.match.id if self.match else None
        owner = self.seating.owner
        return facts.TableSet(
            self.code,
            self.setup,
            seats,
            owner,
            self.absence.on_break,
            self.turn,
            game,
            self._secret,
        )

    def restore(self, saved: facts.LiveTable, people: dict[str, Player], now: float) -> None:
        """Bring a table back with everyone offline. Writes nothing, so its age is kept."""
        record = saved.table
        for number, sitting in enumerate(record.seats):
            if sitting:
                player = people[sitting.player] if sitting.player else None
                seat = Seat(sitting.name, player, sitting.level, contribution=sitting.contribution)
                self.seating.seats[number] = seat
                if player:
                    player.table, seat.dropped_at = self, now
        self._secret = record.secret
        self.seating.owner, self.absence.on_break, self.turn = (
            record.owner,
            record.on_break,
            record.turn,
        )
        if saved.game:
            self.match = Match.restore(
                self.house, self.setup, saved.game, dict(self.seating.audience())
            )
            self.turn = max(self.turn, saved.game.dealt.turn)
        self._saved = self.record()
        self._review(now)
        self.since = now - saved.idle_seconds
        self.herald.show_all()
