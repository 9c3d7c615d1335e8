"""A move's wait, while ten other connections ask for all that the limits allow."""

import select
import time
from contextlib import closing
from functools import partial

from sixes_server.settings import Settings
from tests.harness.memory import framed
from tests.harness.processes import RealGuest
from tools.benchmarks.club import store_a_clubs_games
from tools.benchmarks.gauges import latency
from tools.benchmarks.load import Load, beside

CONNECTIONS, SECONDS = 10, 3.5
# A little under the limits, for what is sent in getting ready.
BURST, RATE = Settings().request_burst - 6, Settings().request_rate - 1
ROUNDS, LISTED_TABLES = 20, 1000  # a whole page of `fetch`, and ten of `list`


def costly(processes):
    """a move at ten tables, while ten connections send a burst of one request, then 19 a second"""
    store_a_clubs_games(processes.folder / "server")
    server = processes.server()
    host = server.guest()
    host.open_table(rules={"rounds": ROUNDS, "chips": 100})
    host.send("start")
    game = host.until("table")["game"]
    host.play_until("game_over")
    _open_tables(server)

    def asking(*requests, ready=lambda guest: None):
        return partial(_ask, server, requests, ready)

    loads = {
        "nothing": asking(framed("pong")),
        "fetch": asking(framed("fetch", game=game)),
        "review": partial(_review, server),
        "standings, games": asking(framed("standings"), framed("games")),
        "standings since": asking(framed("standings", since=0)),
        "list": asking(framed("list")),
        "hint, sync": asking(framed("hint"), framed("sync"), ready=_reach_a_choice),
        "lesson, leave": asking(framed("lesson"), framed("leave")),
        "tables of experts at pace 0": partial(_play_with_experts, server),
        "new players, without pause": partial(_make_players, server),
    }
    with closing(Load(server.port, period=0.05)) as measured:
        measured.seat(10)
        measured.start()
        for name, load in loads.items():
            with beside(load):
                measured.latencies = []
                measured.run(SECONDS)
            yield f"{name}: {latency(measured.latencies)}"


def _open_tables(server):
    for number in range(LISTED_TABLES):
        with closing(server.guest(f"host {number}")) as guest:
            guest.open_table()


def _ask(server, requests, ready, begin):
    guests = [server.guest() for _ in range(CONNECTIONS)]
    for guest in guests:
        ready(guest)
    _keep_sending(dict.fromkeys(guests, requests), begin)


def _review(server, begin):
    """Only one's own moves are judged, so each reviews a game of their own."""
    requests = {}
    for guest in (server.guest() for _ in range(CONNECTIONS)):
        guest.open_table(rules={"rounds": 1})
        guest.send("start")
        requests[guest] = [framed("review", game=guest.until("table")["game"], round=1)]
        guest.play_until("game_over")
    _keep_sending(requests, begin)


def _reach_a_choice(guest):
    guest.open_table(rules={"chips": 100})
    guest.send("start")
    while True:
        match guest.until("turn"):
            case {"playable": [_, _, *_]}:
                return
            case {"playable": [card], "turn": turn}:
                guest.send("play", turn=turn, card=card)
            case {"playable": [], "turn": turn}:
                guest.send("pass", turn=turn)


def _keep_sending(requests_of, begin):
    sockets = {guest.socket: requests for guest, requests in requests_of.items()}
    begin()
    sent, began = 0, time.perf_counter()
    while True:
        allowed = BURST + int((time.perf_counter() - began) * RATE)
        for sock, requests in sockets.items():
            sock.sendall(b"".join(requests[n % len(requests)] for n in range(sent, allowed)))
        sent = allowed
        for sock in select.select(sockets, [], [], 1 / RATE)[0]:
            answers = sock.recv(2**20)
            assert answers, "the server hung up"
            assert b"\xa4type\xa5error" not in answers


def _play_with_experts(server, begin):
    load = Load(server.port)
    load.seat(CONNECTIONS, people=1, bots="expert")
    load.start()
    begin()
    load.run(60)


def _make_players(server, begin):
    """Loopback is exempt from the limit on new players, so this is worse than a stranger can do."""
    begin()
    while True:
        guests = [RealGuest(server.port) for _ in range(CONNECTIONS)]
        for guest in guests:
            guest.send("hello", protocol=1, name="Ana")
        for guest in guests:
            guest.until("welcome")
            guest.close()
