"""The rule that a turn ends within its clock, whatever its player does."""

from dataclasses import dataclass


@dataclass
class Timing:
    turn: tuple
    allowed: float
    noted_at: float
    used: float = 0
    running: bool = False
    paused: bool = False
    cut_off: bool = False  # Play went on after an outage, before this player was back from it.


class TurnClocks:
    """Times every turn by itself, after each step of the server."""

    def __init__(self, server):
        self.server, self.timings = server, {}
        server.after_step = self.check

    def check(self):
        now = self.server.now
        before, self.timings = self.timings, {}
        for timing in before.values():
            if timing.running and timing.turn[0] is self.server.game_server:
                timing.used += now - timing.noted_at
                assert timing.used <= timing.allowed + 0.001, "a turn outlasted its clock"
        if self.server.store.obstacle:  # Nobody can move, so every clock restarts.
            return
        for table in filter(is_timed, self.server.lobby.tables.values()):
            seat, game = table.seat_in_turn, table.game.face_up
            turn = self.server.game_server, table.match, game.round, len(game.moves), seat.player
            timing = before.get(table.code)
            if timing is None or timing.turn != turn:
                cut_off = seat.offline and table.absence.is_straggler(seat)
                timing = Timing(turn, table.setup.turn_seconds, now, cut_off=cut_off)
            if timing.paused and not table.paused and seat.offline:
                timing.cut_off = True
            if timing.cut_off and not table.paused:
                timing.used = 0
            timing.cut_off &= seat.offline
            timing.paused = table.paused == "absent"
            timing.running = not (table.paused or timing.cut_off)
            timing.noted_at = now
            self.timings[table.code] = timing


def is_timed(table):
    """Whether a person's turn is on the clock, with someone else to keep waiting."""
    is_persons = table.turn_open and table.seat_in_turn.player
    return is_persons and table.setup.turn_seconds and len(table.seating.people()) > 1


def play_for_time(guest, rng):
    """Try everything that might bring a new clock, with a little of it used each time."""
    tricks = [
        guest.drop,
        guest.connect,
        guest.connect,
        lambda: guest.send("away", away=True),
        lambda: guest.send("away", away=False),
        lambda: guest.send("rename", name=guest.name),
        lambda: guest.send("pause"),
        lambda: guest.send("resume"),
    ]
    for _ in range(12):
        rng.choice(tricks)()
        guest.server.wait(rng.choice([0.5, 0.5, 3, 31]))
    guest.connect()
    guest.server.wait(rng.choice([0, 61]))
