"""Real clients in pseudo-terminals, worked by key presses and read off their screens."""

import re
import signal

NAMES = ["Ana", "Bo", "Carmen", "Dani", "Eli"]


def test_five_people_play_a_whole_game(processes):
    server = processes.server()
    opener = server.guest("Opener")
    code = opener.open_table(rules={"chips": 2})
    first = processes.sixes("join", server.address, code, "--name", NAMES[0])
    first.shows("Waiting for Opener")
    opener.send("leave")
    first.shows("Start")
    others = [processes.sixes("join", server.address, code, "--name", name) for name in NAMES[1:]]
    people = [first, *others]
    first.shows("Start the game")
    first.keys("\r")
    processes.play(people, until=lambda: all("Review" in each.text for each in people))

    spectator = server.guest("Spectator")
    spectator.send("watch", table=code)
    result = spectator.until("table")["game_over"]
    assert sorted(result["names"]) == NAMES
    assert sum(result["chips"]) == 10
    for each in people:
        for name, chips in zip(result["names"], result["chips"], strict=True):
            assert re.search(rf"{name}\b.* {chips}\b", each.text), each.text


def test_five_terminals_on_one_account_are_five_players(processes):
    server = processes.server()
    windows = [processes.sixes("join", server.address) for _ in range(5)]
    names = {each.shows(r"You are (.*)\.")[1] for each in windows}
    assert names == {"ana", "ana 2", "ana 3", "ana 4", "ana 5"}


def seated(processes, server):
    """Bo, with a hand that stays as it is: whoever is to move takes an hour over it."""
    ana = server.guest()
    code = ana.open_table(pace=3600)
    bo = processes.sixes("join", server.address, code, "--name", "Bo")
    bo.shows("Waiting for Ana")
    ana.send("start")
    processes.watch(lambda: len(bo.hand()) == 8)
    return bo


def test_a_killed_client_comes_back_to_the_same_hand_with_nothing_typed(processes):
    server = processes.server()
    bo = seated(processes, server)
    bo.close()
    again = processes.sixes("join", server.address, "--name", "Bo")
    assert processes.watch(lambda: again.hand() == bo.hand())


def test_a_client_outlives_a_killed_and_a_stopped_server(processes):
    server = processes.server()
    bo = seated(processes, server)
    hand = bo.hand()
    for how, words in ((signal.SIGKILL, "is lost"), (signal.SIGTERM, "has stopped")):
        server.kill(how)
        bo.shows(f"{words}(?s:.*)Reconnecting")
        server.start()
        processes.watch(lambda: "Reconnecting" not in bo.text and bo.hand() == hand)
