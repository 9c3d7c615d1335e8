from math import inf

import pytest

from sixes_client.core import intents
from sixes_client.core.preferences import Preferences
from sixes_client.text.notation import Notation, mark
from sixes_protocol import requests
from sixes_protocol.rules import Rules
from tests.harness.keyboard import Paste
from tests.harness.people import Person


def solo(server, preferences=None, **options):
    return Person(
        server,
        destination=requests.Create(**{"turn_seconds": 0, **options}),
        start=True,
        preferences=preferences,
    )


def until(person, cards):
    """The person's turn, with so many playable cards."""

    def found():
        if person.view.phase == "over":
            person.send(requests.Start())
        my_move = person.scene.your_turn and not person.result
        return my_move and len(person.view.playable) == cards

    person.play_until(found)
    return list(person.view.playable)


def played(person):
    return [move.card for move in person.view.game.moves if move.seat == person.view.seat][-1]


def test_arrows_choose_among_the_playable_cards_and_enter_plays(server):
    ana = solo(server)
    playable = until(ana, 3)
    ana.press("left", "left", "enter")
    assert played(ana) == playable[1]


def test_typing_a_card_plays_it_and_an_enter_after_it_does_nothing_more(server):
    ana = solo(server, pace=0)
    card, held = until(ana, 2)[1], len(ana.view.hand)
    ana.press(card[0])
    assert "now the suit" in ana.sees()
    ana.press(card[1].lower(), "enter")
    assert (card in ana.view.hand, len(ana.view.hand)) == (False, held - 1)


@pytest.mark.parametrize(
    ("spanish", "typed", "card"),
    [
        (False, "10c", "10C"),
        (False, "1h", "AH"),
        (True, "sc", "JH"),
        (True, "rb", "KC"),
        (True, "7d", "7D"),
    ],
)
def test_ways_to_type_a_card(spanish, typed, card):
    assert Notation(spanish).typed_cards()[typed] == card


def test_a_click_plays_a_card(server):
    ana = solo(server)
    card = until(ana, 2)[1]
    ana.click(ana.notation.label(card))
    assert played(ana) == card


def test_enter_pressed_twice_plays_one_card(server):
    ana = solo(server)
    until(ana, 2)
    ana.press_together("enter")
    ana.press_together("enter")
    assert len(ana.wire.outgoing) == 1


def test_an_illegal_choice_leaves_the_table_on_screen_with_the_reason(server):
    ana = Person(server, destination=requests.Lesson())
    ana.press("3", "h")
    assert "The round opens with the 6♦." in ana.sees()
    ana.play_until(lambda: "6H" in ana.view.game.columns.down and ana.view.my_turn)
    ana.press("3", "h", "enter")
    assert "The 3♥ needs the 5♥ first." in ana.sees()
    assert "Your turn" in ana.sees()
    ana.press("k", "s")
    assert "You do not hold the K♠." in ana.sees()


def test_a_forced_pass_says_why_and_goes_by_itself(server):
    ana = solo(server)
    until(ana, 0)
    chips = ana.view.game.chips[0]
    ana.wait(1.5)
    assert "None of your cards fits, so you pass and pay 1 chip" in ana.sees()
    ana.wait(0.4)
    assert ana.view.game.chips[0] == chips - 1


@pytest.mark.parametrize("autoplay", [False, True])
def test_a_forced_card_goes_by_itself_only_if_asked(server, autoplay):
    ana = solo(server, Preferences(autoplay=autoplay))
    (card,) = until(ana, 1)
    ana.wait(2)
    assert (card in ana.view.hand) != autoplay


def test_a_finished_round_stays_long_enough_to_read_even_with_no_pause(server):
    ana = solo(server, pace=0)
    ana.play_until(lambda: ana.result)
    result = ana.result
    assert ana.view.game.round == 2
    winning = ana.notation.written(mark(result.game.moves[-1].card))
    assert f"last card, {winning}" in ana.sees()
    ana.wait(0.3)
    assert f"{winning[0]}  •" in ana.sees()
    ana.press("enter")
    ana.wait(3.6)
    for hand in result.round_over.hands:
        assert " ".join(map(ana.notation.label, hand)) in ana.sees()
    ana.wait(60)  # Nobody else is waiting, and there is no clock.
    assert ana.result
    ana.press("enter")
    assert "round 2" in ana.sees()


def test_a_result_leaves_by_itself_where_a_clock_runs(server):
    ana = Person(server, destination=requests.Create(pace=0), start=True)
    ana.play_until(lambda: ana.result)
    ana.wait(3.9)
    assert ana.result
    ana.wait(0.2)
    assert "round 2" in ana.sees()


def test_enter_held_down_does_not_skip_the_final_screen(server):
    ana = solo(server, rules=Rules(chips=1))
    ana.play_until(lambda: ana.view.phase == "over")
    ana.wait(1)
    ana.press(*["enter"] * 5)
    assert "Rematch" in ana.sees()
    ana.press("r")
    assert ana.view.phase == "playing"


@pytest.mark.parametrize("keys", [("c-c",), ("escape", "up", "enter")])
def test_leaving_in_mid_game_asks_first(server, keys):
    ana = solo(server)
    ana.press(*keys)
    assert "▶ Stay" in ana.sees()
    assert "A bot will play for you until you join again." in ana.sees()
    ana.press("enter")
    assert ana.view.phase == "playing"
    assert not ana.state.exit


def test_a_second_ctrl_c_quits_and_keeps_the_seat(server):
    ana = solo(server)
    ana.press("c-c", "c-c")
    assert ana.state.exit
    assert server.lobby.tables


def test_hostile_names_and_chat_show_as_text(server):
    ana = Person(server, destination=requests.Create())
    raw = "\x1b]0;x\x07\u202e\ue005A&B <b> {0} %s"
    ana.tamper = lambda fields: (
        fields | ({"name": "Bo\n{0}", "text": raw} if fields["type"] == "chat" else {})
    )
    ana.press("/", "x", "enter")
    assert "Bo {0}: ]0;xA&B <b> {0} %s" in ana.sees()


def test_a_megabyte_pasted_is_cut_to_one_chat_line_and_plays_nothing(server):
    ana = solo(server)
    card = until(ana, 1)[0]
    ana.press(Paste(f"{card}\n" * 333_333))
    ana.press("/")
    ana.press(Paste(f"{card}\n" * 333_333))
    ana.press("enter")
    assert ana.scene.log[-1].text == "Ana: " + " ".join([card] * 100)
    assert card in ana.view.hand


def test_a_muted_player_is_not_heard(server):
    ana, bo = Person(server, destination=requests.Create()), server.guest("Bo")
    bo.send("join", table=ana.view.code)
    ana.press("escape")
    ana.click("People and invitations")
    ana.click("Bo")
    ana.click("Mute Bo")
    bo.send("chat", text="first")
    ana.click("Unmute Bo")
    bo.send("chat", text="second")
    assert [line.text for line in ana.scene.log if line.kind == "chat"] == ["Bo: second"]


def test_the_window_shrinks_to_20_by_5_and_comes_back(server):
    ana = solo(server)
    until(ana, 2)
    before, ana.size = ana.sees(), (20, 5)
    assert "at least 40x16" in ana.reads()
    ana.size = 1, 1
    ana.canvas()
    ana.size = 80, 24
    assert ana.sees() == before


def test_the_clock_counts_down_and_a_key_takes_the_seat_back(server):
    ana = solo(server, turn_seconds=30)
    until(ana, 1)
    ana.wait(12)
    assert "Your turn · 18 s" in ana.sees()
    assert ana.canvas().stale_at <= server.now + 1.01
    ana.wait(200)
    assert "The game waits for you. Press Enter to take your seat back." in ana.reads()
    ana.press("x")
    assert not ana.view.away


def test_an_idle_screen_is_not_redrawn(server):
    for person in (solo(server), Person(server, "Bo")):
        person.wait(1) if person.view is None else until(person, 2)
        person.wait(1)
        before, scenes = person.scene, []
        person.runtime.on_change = lambda person=person, scenes=scenes: scenes.append(person.scene)
        person.wait(120)
        changes = [scene for scene in scenes if scene != before]
        assert (changes, person.canvas().stale_at) == ([], inf)


@pytest.mark.parametrize("motion", [False, True])
def test_a_paid_chip_travels_to_the_pot_unless_motion_is_off(server, motion):
    ana = solo(server, Preferences(motion=motion))
    until(ana, 0)
    ana.press("enter")
    frames = set()
    for _ in range(4):
        frames.add(ana.sees())
        ana.wait(0.1)
    assert len(frames) == (4 if motion else 1)


def test_the_bell_rings_and_the_title_says_so_only_after_a_wait(server):
    quick, slow = (
        solo(server, pace=0.2),
        Person(server, "Bo", requests.Create(pace=3), start=True),
    )
    until(quick, 2)
    slow.wait_for_turn()
    bells = slow.scene.bells
    slow.press("enter")
    assert slow.scene.title == "Sixes"
    slow.wait_for_turn()
    assert (quick.scene.bells, slow.scene.bells) == (0, bells + 1)
    assert slow.scene.title == "Your turn - Sixes"


def test_a_hint_chooses_the_card_and_says_why(server):
    ana = Person(server, destination=requests.Lesson())
    until(ana, 2)
    ana.press("tab")
    assert Notation().written(ana.scene.status_message) == (
        "Play the 5♥: it opens the way to your 3♥."
        " Keep the 7♥: 3 cards wait behind it, and none is yours."
    )
    ana.press("enter")
    assert played(ana) == "5H"


def test_a_review_marks_the_choice_that_mattered_and_not_the_noise(server):
    ana = solo(server, rules=Rules(chips=30, rounds=12))
    ana.play_until(lambda: ana.view.phase == "over" and not ana.result)
    ana.press("v")
    ana.do(intents.Step())
    ana.press(*["up"] * 12, "home")
    verdicts = set()
    for _ in range(500):
        review = ana.scene.front
        said, mistake = review.commentary, review.made > 0 and review.moves[review.made - 1].mistake
        assert ("was better than" in said or "It was a mistake" in said) == mistake
        verdicts |= {
            words for words in ("was better", "too close to call", "The best card") if words in said
        }
        ana.press("right")
    assert len(verdicts) == 3
    assert review.title.startswith("Round 12/12")


def test_a_review_says_when_the_game_behind_it_is_waiting(server):
    ana = solo(server)
    ana.play_until(lambda: ana.result)
    ana.wait(2)
    ana.press("v")
    assert "Your turn" not in ana.sees()
    ana.wait_for_turn()
    assert "Round 1, dealt by Ana" in ana.sees()
    assert "Your turn" in ana.sees()
