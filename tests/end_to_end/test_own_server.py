"""`sixes solo` and `sixes host`, which run a server as their child."""

import os
import signal

from tests.harness.processes import children_of, ends

SLOW_BOTS = ("--pace", "3600")


def dealt(processes, client):
    processes.watch(lambda: len(client.hand()) == 8 and "menu" in client.text)
    return client.hand()


def test_from_the_first_command_to_the_first_card_is_two_presses_of_enter(processes):
    game = processes.sixes()
    game.shows("▶ Play against bots")
    game.keys("\r")
    processes.play([game], until=lambda: "You play" in game.text)
    assert len(game.hand()) <= 8


def test_solo_restarts_its_server_never_leaves_it_behind_and_offers_to_resume(processes):
    game = processes.sixes("solo", *SLOW_BOTS)
    hand = dealt(processes, game)
    os.kill(*children_of(game.child.pid), signal.SIGKILL)
    game.shows("Connected again")
    assert dealt(processes, game) == hand

    (server,) = children_of(game.child.pid)
    game.close()
    assert ends(server)

    home = processes.sixes()
    home.shows("Continue +Against bots")
    home.keys("k\r")
    assert dealt(processes, home) == hand
    (server,) = children_of(home.child.pid)
    home.close()
    assert ends(server)

    again = processes.sixes("solo")
    again.shows("unfinished game(?s:.*)▶ Resume it")
    again.keys("\r")
    assert dealt(processes, again) == hand


def test_a_host_shows_the_line_to_type_and_friends_ride_out_a_crash(processes):
    host = processes.sixes("host", "--port", "0", "--ssh-port", "0", *SLOW_BOTS)
    words = host.shows(r"sixes (join \S+ [A-Z]{4}) (?s:.*)ssh -t -p \d+ -o \S+ NAME@127.0.0.1")[1]
    friend = processes.sixes(*words.split(), "--name", "Bo")
    host.shows("Bo sits down")
    host.keys("\r")
    hand = dealt(processes, friend)

    (server,) = children_of(host.child.pid)
    (gateway,) = children_of(server)
    os.kill(server, signal.SIGKILL)
    assert ends(gateway)
    friend.shows("Connected again")
    assert dealt(processes, friend) == hand

    processes.watch(lambda: not any(word in host.text for word in ("Paused", "Reconnecting")))
    host.keys("\x03")
    host.shows("This closes the server on 1 other player")
    host.keys("\x03")
    assert host.exit_status() == 0
    friend.shows("The server has stopped")
