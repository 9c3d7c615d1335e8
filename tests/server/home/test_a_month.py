"""A club's month: eight people, three hosts, one absent each week, a new laptop and a phone."""

from collections import defaultdict

from sixes_client.core.results import own_games
from sixes_protocol import events, requests
from sixes_protocol.rules import Rules
from sixes_server.settings import DAY
from tests.harness.laptop import Laptop, run
from tests.harness.memory import Guest, Server
from tests.harness.people import Person, play_out

NAMES = "Ana", "Bo", "Carmen", "Di", "Eli", "Fe", "Gil", "Hoa"
PHONE = "Hoa"
TABLE = requests.Create(Rules(rounds=1), pace=0, turn_seconds=0)


def test_after_one_exchange_of_exports_everyone_has_the_plain_count(tmp_path):
    laptops = {name: Laptop(tmp_path / name) for name in NAMES if name != PHONE}
    hosts = [Server(seed) for seed in range(3)]
    count = defaultdict(lambda: (0, 0, 0))

    def arrive(server, name, destination):
        if name == PHONE:
            return Person(server, name, destination)
        return laptops[name].visit(server, name, destination)

    for week, absent in enumerate(NAMES[:4]):
        server = hosts[week % 3]
        server.epoch += 7 * DAY * week
        if week == 2:
            old = laptops["Eli"].export(tmp_path / "old laptop")
            stats = laptops["Eli"].stats()
            laptops["Eli"] = Laptop(tmp_path / "new laptop")
            laptops["Eli"].import_(old)
            assert laptops["Eli"].stats() == stats != Laptop(tmp_path / "unused").stats()
        present = [name for name in NAMES[week:] + NAMES[:week] if name != absent]
        for first, *others in (present[:4], present[4:]):
            people = [arrive(server, first, TABLE)]
            people += [arrive(server, name, requests.Join(people[0].view.code)) for name in others]
            for _game in range(2):
                people[0].send(requests.Start())
                people[0].wait(0)
                play_out(*people)
                game = people[0].view.game
                for person in people:
                    games, wins, chips = count[person.name]
                    seat = person.view.seat
                    sums = games + 1, wins + (seat in game.leaders), chips + game.chips[seat] - 10
                    count[person.name] = sums
            for person in people:
                person.send(requests.Leave())
                person.wait(0)
                person.drop()

    assert len({tuple(each.standings().items()) for each in laptops.values()}) > 1
    files = [laptop.export(tmp_path / f"{name}.jsonl") for name, laptop in laptops.items()]
    for number, server in enumerate(hosts):
        phone = Guest(server, PHONE, PHONE.encode().hex().rjust(32, "0")).connect()
        files.append(tmp_path / f"phone {number}.jsonl")
        steps = own_games.export(events.TakenIn(0, 0, [], [[PHONE]]), lambda *done: None)
        files[-1].write_bytes(run(phone, steps)[0])
    for name, laptop in laptops.items():
        own = laptop.stats()
        assert (own["games"], own["wins"], own["chips"]) == count[name]
        assert laptop.import_(*files)[1] == []
        assert (laptop.standings(), laptop.stats()) == (count, own)
    again, _problems = laptop.import_(*files)
    assert (again.added, laptop.standings()) == (0, count)
