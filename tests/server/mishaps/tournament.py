"""A tournament's part in an evening of mishaps, among the same guests as its other tables."""

from collections import Counter

from msgspec import convert
from msgspec.json import decode
from msgspec.structs import replace

from sixes_protocol import events
from sixes_server.tables.saving import encode
from sixes_server.tournaments import messages

RESULT_AT = "SELECT result FROM games WHERE code = ? AND result NOT NULL"
FINISHED_AT = """
    SELECT seat, player FROM games JOIN records ON game = id
    WHERE code = ? AND seat NOT NULL AND last_round IS NULL AND part != 'shared'
"""


class TournamentMishaps:
    def __init__(self, evening):
        self.evening, self.rng, self.server = evening, evening.rng, evening.server
        self.announced = {}
        self.ended_in_mid_game = set()

    @property
    def tournaments(self):
        return list(self.server.game_server.tournaments.by_code.values())

    def open(self):
        rules = {"chips": 2, "players": self.rng.randint(3, 5), "rounds": self.rng.randint(1, 2)}
        organiser, *others = self.rng.sample(self.evening.guests, len(self.evening.guests))
        clock = self.rng.choice([0, 5])
        (told,) = organiser.send("create_tournament", games=4, rules=rules, turn_seconds=clock)
        for guest in others[:7]:
            guest.send("leave")
            guest.send("enter", tournament=told["code"])
        organiser.send("next_game")

    def mishaps(self, guest):
        """Each with its weight."""
        rng, tournaments = self.rng, self.tournaments
        code = rng.choice([each.code for each in tournaments] or [""])
        table = rng.choice([code for each in tournaments for code in each.tables] or [""])

        def as_the_organisers(kind, **fields):
            links = {each.organiser.link for each in self.tournaments if each.organiser}
            for each in self.evening.listening():
                if each.wire.link in links:
                    each.send(kind, **fields)

        def end_early():
            playing = [each for each in self.tournaments if each.phase == "playing"]
            as_the_organisers("end_tournament")
            self.ended_in_mid_game |= {each.code for each in playing if each.over}

        return {
            "enter": (8, lambda: guest.send("enter", tournament=code)),
            "withdraw": (1, lambda: guest.send("withdraw")),
            "follow": (3, lambda: guest.send("watch", table=rng.choice([code, table]))),
            "next game": (6, lambda: as_the_organisers("next_game")),
            "remove": (0.4, lambda: as_the_organisers("remove_entrant", name=guest.name)),
            "end early": (0.1, end_early),
            "hold": (0.5, lambda: as_the_organisers("hold", hold=rng.random() < 0.5)),
            "stand in": (1, lambda: as_the_organisers("stand_in", name=guest.name)),
            "announce": (0.5, lambda: as_the_organisers("announce", text="Hello")),
            "make tournament": (2, lambda: guest.send("make_tournament", games=2)),
        }

    def unfinished(self):
        """Those that must get to their end with no help: someone is there, and free to play."""
        lobby = self.server.lobby
        return [
            each
            for each in self.tournaments
            if each.phase == "between"
            and not (each.held or each.adjourned)
            and any(player.link and not lobby.is_playing(player) for player in each.entered())
        ]

    def check(self):
        stored = dict(self.server.database.execute("SELECT code, state FROM tournaments"))
        assert stored == {each.code: encode(each) for each in self.tournaments}, "not stored"
        for tournament in self.tournaments:
            assert tournament.begun >= self.announced.get(tournament.code, 0), "a game was lost"
            self.announced[tournament.code] = tournament.begun
            self.check_tables(tournament)
            self.check_points(tournament)
            self.check_what_was_told(tournament)

    def check_tables(self, tournament):
        online = [each for each in tournament.members if each.link and tournament.belongs(each)]
        awaited = tournament.organiser in online or 2 * len(online) > len(tournament.entered())
        seated = {}
        for code in (code for code, playing in tournament.tables.items() if playing):
            table = self.server.lobby.tables[code]
            assert table.phase == "playing", "a result was missed"
            assert not (table.paused and awaited), "a table holds the others up"
            seated |= {seat.player.id: code for seat in table.seating.people().values()}
        playing = {id: tournament.table_of(e) for id, e in tournament.entrants.items() if e.playing}
        assert playing == seated, "an entrant has no seat"

    def check_points(self, tournament):
        """Against the stored games, by the rule as the protocol words it."""
        cut_short = tournament.begun if tournament.code in self.ended_in_mid_game else None
        games = {
            code: decode(result)
            for entrant in tournament.entrants.values()
            for game, code in entrant.sat_at.items()
            for (result,) in self.server.database.execute(RESULT_AT, (code,))
            if game != cut_short
        }
        expected = Counter()
        for code, result in games.items():
            for seat, id in self.server.database.execute(FINISHED_AT, (code,)):
                others = list(result["chips"])
                own = others.pop(seat)
                earned = sum(1 if e < own else 0.5 if e == own else 0 for e in others)
                expected[id, "games"] += 1
                if result["story"]["seats"][seat]["part"] == "played":
                    expected[id, "points"] += earned
        for row in tournament.standings():
            figures = expected[row.player, "games"], expected[row.player, "points"]
            assert (row.games, row.points) == figures, "points"

    def check_what_was_told(self, tournament):
        links, now = (
            {each.link for each in tournament.members},
            messages.common(tournament),
        )
        for guest in self.evening.listening():
            if guest.wire.link in links and tournament.shown == now:  # or else it is being gathered
                told = convert(guest.tournament, events.Tournament)
                assert (told.code, told.phase) == (now.code, now.phase), "told"
                assert [replace(each, you=False) for each in told.standings] == now.standings, (
                    "told"
                )
                own = [each.name for each in told.standings if each.you]
                entrant = tournament.entrants.get(guest.id)
                is_listed = any(each.player == guest.id for each in tournament.standings())
                assert own == ([entrant.name] if is_listed else []), "told"
