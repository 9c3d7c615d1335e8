"""The review of a finished round."""

from sixes_server.bots import advice
from tests.harness.memory import Server, in_turn, last_card, play, play_alone


def test_a_review_judges_own_real_choices_on_what_was_known_then(server):
    guests, known = server.table(2, turn_seconds=10, pace=0.01), {}
    ana, timed_out = guests[0], False
    while not ana.view.round_over:
        if ana.view.my_turn and len(ana.view.playable) > 1 and not timed_out:
            timed_out = True
            server.wait(10)
        elif guest := in_turn(guests):
            if guest is ana and len(ana.view.playable) > 1:
                known[len(ana.view.game.moves)] = advice.hint(0, ana.view.for_bot()).worths
            guest.move()
        else:
            server.wait(0.01)
    review = ana.send("review", game=ana.view.game_number, round=1)[0]
    assert {each["move"]: each["worths"] for each in review["judgements"]} == known != {}


def test_a_game_under_way_gives_its_finished_rounds_to_those_at_its_table_alone(server):
    guests = server.table(2, rules={"chips": 100})
    play(guests, until=lambda view: view.game.round == 2)
    ana, game = guests[0], guests[0].view.game_number
    assert ana.send("review", game=game, round=1)[0]["rounds"] == 1
    assert ana.refused("review", game=game, round=2) == "no_such_game"
    assert server.guest("Stranger").refused("review", game=game, round=1) == "no_such_game"


def test_the_search_for_the_costliest_choice_is_slowed_by_its_length():
    server = Server(request_burst=2, request_rate=1)
    (ana,) = server.table(1, rules={"rounds": 12, "chips": 100})
    play_alone(ana, last_card)
    server.wait(10)
    ana.send("review", game=ana.view.game_number, round=1, costliest=True)
    server.wait(1.9)
    assert not ana.count("review")
    server.wait(0.2)
    assert ana.last("review")["mistakes_in"]
