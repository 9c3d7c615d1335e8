import pytest

from sixes_server.bots.levels import expert, worths
from tests.harness.memory import cards_in, last_card, play_alone

HOUSES = [{}, {"players": 4, "deck": 52, "start": 7, "ante": 1, "penalty": 1}]


def after_a_game(server, choose, **house):
    """Returns the player, and what each of their choices lost, by its round and move."""
    losses = {}

    def noting(view):
        if found := worths(view):
            losses[view.round, len(view.moves)] = -round(found[choose(view)], 2)
        return choose(view)

    (ana,) = server.table(1, rules={"rounds": 6, "chips": 100, **house})
    play_alone(ana, noting)
    return ana, losses


@pytest.mark.parametrize("house", HOUSES, ids=str)
def test_the_summary_the_review_and_the_records_agree_on_the_mistakes(server, house):
    ana, losses = after_a_game(server, last_card, **house)
    (review,) = ana.send("review", game=ana.view.game_number, round=1, costliest=True)
    mistakes = [where for where, loss in losses.items() if loss >= review["noise"]]
    assert review["round"]["number"] == max(losses, key=losses.get)[0]
    assert review["mistakes_in"] == sorted({round for round, _move in mistakes})
    summary = ana.view.game_over.summary.seats[0]
    assert (summary.choices, summary.good) == (len(losses), len(losses) - len(mistakes))
    assert summary.careless < summary.careful <= summary.choices
    (game,) = ana.send("games")[0]["games"]
    for period in ({}, {"since": 0}):
        (record,) = ana.send("standings", **period)[0]["with_bots"]
        assert (record["graded"], record["good"]) == (game["graded"], game["good"])
        assert (record["good"], record["loss"]) == (summary.good, summary.loss)


def test_a_game_with_no_mistake_says_so(server):
    ana, _losses = after_a_game(server, expert)
    (review,) = ana.send("review", game=ana.view.game_number, round=1, costliest=True)
    assert (review["round"]["number"], review["mistakes_in"]) == (1, [])


def test_own_mistakes_come_first_and_each_comes_again_until_it_is_solved(server):
    ana, losses = after_a_game(server, last_card)
    (first,) = ana.send("practise")
    seen = [first["mistake"]]
    for _ in range(first["mistakes"]):
        seen.append(ana.send("practise", after=seen[-1])[0]["mistake"])
    assert seen[-1] == seen[0] != seen[1]
    assert all(losses[each["round"], each["move"]] >= 0.25 for each in seen)
    for mistake in seen[1:-1]:
        ana.send("solved", mistake=mistake)
    server.crash()
    ana.connect()
    assert ana.send("practise")[0]["mistake"] == ana.send("practise", after=seen[0])[0]["mistake"]
    ana.send("solved", mistake=seen[0])
    assert "mistake" not in ana.send("practise")[0]


def test_fresh_positions_differ_have_one_clear_card_and_show_no_other_hand(server):
    ana, hands = server.guest(), set()
    for _ in range(40):
        (position,) = ana.send("practise")
        best, second, *_ = sorted(position["worths"].values(), reverse=True)
        assert best - second >= 0.5
        assert cards_in(position) == {*position["hand"], *cards_in(position["moves"])}
        hands.add((*position["hand"], len(position["moves"])))
    assert len(hands) == 40


def test_nobody_can_solve_someone_elses_mistake(server):
    ana, _losses = after_a_game(server, last_card)
    (position,) = ana.send("practise")
    server.guest("Bo").send("solved", mistake=position["mistake"])
    assert ana.send("practise") == [position]
