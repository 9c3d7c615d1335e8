import json
from typing import get_args

import pytest

from sixes_protocol import ideas
from sixes_protocol.rules import STANDARD
from sixes_server.bots import advice
from sixes_server.bots.levels import expert
from tests.harness.memory import cards_in, last_card, play_alone

HOUSES = [{}, {"players": 4, "deck": 52, "start": 7, "ante": 1, "penalty": 1}]


def after_a_game(server, choose, **house):
    """Returns the player, and what each of their choices lost, by its round and move."""
    losses = {}

    def noting(view):
        if found := advice.hint(0, view).worths:
            losses[view.round, len(view.moves)] = -round(found[choose(view)], 2)
        return choose(view)

    (ana,) = server.table(1, rules={"rounds": 6, "chips": 100, **house})
    play_alone(ana, noting)
    return ana, losses


@pytest.mark.parametrize("house", HOUSES, ids=str)
def test_the_summary_the_review_and_the_records_agree_on_the_mistakes(server, house):
    ana, losses = after_a_game(server, last_card, **house)
    (review,) = ana.send("review", game=ana.view.game_number, round=1, costliest=True)
    reviews = [ana.send("review", game=review["game"], round=n)[0] for n in range(1, 7)]
    judged = {(n, it["move"]): it for n, each in enumerate(reviews, 1) for it in each["judgements"]}
    mistakes = {where: each["cost"] for where, each in judged.items() if "cost" in each}
    repeats = {(n, move) for (n, _move), it in judged.items() for move in it.get("repeats", ())}
    assert {*mistakes, *repeats} == {it for it, loss in losses.items() if loss >= review["noise"]}
    assert review["round"]["number"] == max(mistakes, key=mistakes.get)[0]
    assert ana.send("practise")[0]["mistakes"] == len(mistakes)
    missed = ana.send("ideas")[0]["missed"]
    assert sum(each["mistakes"] for each in missed) == len(mistakes)
    costs = [each["cost"] for each in missed]
    assert costs == sorted(costs, reverse=True)
    assert sum(costs) == pytest.approx(sum(mistakes.values()))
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


@pytest.mark.parametrize("idea", get_args(ideas.Idea))
def test_one_idea_can_be_practised_on_own_mistakes_and_then_on_fresh_positions(server, idea):
    ana, _losses = after_a_game(server, last_card)
    own = {each["idea"]: each["mistakes"] for each in ana.send("ideas")[0]["missed"]}[idea]
    skipped = []
    for number in range(own + 3):
        (position,) = ana.send("practise", idea=idea, skipped=skipped)
        assert ("mistake" in position) == (number < own)
        skipped += [position["mistake"]] if number < own else []
        best, second, *_ = sorted(position["worths"], key=position["worths"].get, reverse=True)
        pair = best, position.get("played", second)
        assert ideas.missed(*(ideas.effect(STANDARD, position["hand"], it) for it in pair)) == idea


def test_a_mistake_that_was_put_right_in_mid_game_stays_so(server):
    (ana,) = server.table(1, rules={"rounds": 8, "chips": 100})
    play_alone(ana, last_card, until=lambda view: view.game.round == 7)
    game = ana.view.game_number
    (review,) = ana.send("review", game=game, round=1, costliest=True)
    round = review["round"]["number"]
    move = next(each["move"] for each in review["judgements"] if "cost" in each)
    ana.send("solved", mistake={"game": game, "round": round, "move": move})
    play_alone(ana, last_card)
    (review,) = ana.send("review", game=game, round=round)
    assert [each["move"] for each in review["judgements"] if each.get("solved")] == [move]
    made = sum(each["mistakes"] for each in ana.send("ideas")[0]["missed"])
    assert ana.send("practise")[0]["mistakes"] == made - 1


def test_an_earlier_releases_list_of_unsolved_mistakes_is_kept_to(server):
    ana, _losses = after_a_game(server, last_card)
    (position,) = ana.send("practise")
    assert position["mistakes"] > 1
    stored = json.dumps([position["mistake"]])
    server.database.execute("UPDATE ledger SET mistakes = ?", [stored])
    assert ana.send("practise") == [position | {"mistakes": 1}]
