"""Text boxes, from a terminal's bytes: what is typed into one goes nowhere else."""

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import DummyInput
from prompt_toolkit.keys import Keys
from prompt_toolkit.output import DummyOutput

from sixes_client.core.address import Address, address_and_code
from sixes_client.core.effects import Connect
from sixes_client.core.reports import PasswordWanted, SessionFailed
from sixes_client.terminal.line_mode.line_prompt import LinePrompt
from sixes_protocol import requests
from sixes_protocol.text import CHAT_CHARACTERS
from tests.harness.keyboard import NoTerminal, Parser, hand_over
from tests.harness.people import Person


@pytest.fixture
def ana(server):
    """It is her turn, and Enter or `6d` would play a card."""
    return Person(server, destination=requests.Lesson())


def said(person):
    return [line.text.removeprefix("Ana: ") for line in person.scene.log if line.kind == "chat"]


def pasted(text):
    return f"\x1b[200~{text}\x1b[201~"


EDITS = {
    "Alt+Backspace": "good gmae\x1b\x7fgame",
    "Ctrl-W": "good gm-ae\x17game",
    "Ctrl-left": "game\x1b[1;5Dgood ",
    "rxvt's Ctrl-left": "game\x1bOdgood ",
    "Alt-b, Alt-f": "goo game\x1bb\x1bb\x1bfd",
    "Ctrl-A, Ctrl-E": "ood gam\x01g\x05e",
    "rxvt's Home, End": "ood gam\x1b[7~g\x1b[8~e",
    "Ctrl-K": "good games!\x02\x02\x0b",
    "Ctrl-U": "bad\x15good game",
    "Alt-d": "good bad game\x01\x1b[1;5C\x1bd",
    "Delete, Ctrl-D": "xxgood game\x1b[H\x1b[3~\x04",
    "Ctrl-T": "good gaem\x14",
    "Ctrl-Y": "gamegood \x1b[H\x06\x06\x06\x06\x15\x05\x19",
    "Alt-l": "GOOD game\x01\x1bl",
}


@pytest.mark.parametrize("typed", EDITS.values(), ids=EDITS)
def test_the_usual_editing_keys_work(ana, typed):
    ana.sends(f"/{typed}\r")
    assert (said(ana), len(ana.view.hand)) == (["good game"], 8)


def test_no_key_repeats_another_or_makes_a_line_longer_than_its_limit(ana):
    ana.sends("/\x1b9\x1b9x", "\x18(y\x18)\x18e")
    assert ana.screen.text_box().text == "x(y)e"
    ana.sends("z" * 400, "\x15", "\x19" * 50, pasted("z" * 400))
    assert len(ana.screen.text_box().text) == CHAT_CHARACTERS


def test_a_box_does_not_remember_each_state_of_its_line(ana):
    ana.sends("/", "a\x7f" * 200)
    assert ana.screen.text_box()._undo_stack == []


def test_esc_and_then_a_letter_are_two_keys(ana):
    ana.sends("/bad\x1b")
    ana.sends("/b\r")
    assert said(ana) == ["b"]


UNKNOWN = {
    "F1 on the Linux console": "\x1b[[A",
    "F13": "\x1b[25~",
    "Alt-6": "\x1b6",
    "Alt-Enter": "\x1b\r",
    "Alt-é": "\x1bé",
    "Alt-up in rxvt": "\x1b\x1b[A",
    "Shift-Home in rxvt": "\x1b[7$",
    "focus": "\x1b[I",
    "kitty's keys": "\x1b[57399;129u",
    "a device's attributes": "\x1b[?64;1;2;6;9;15;16;17;18;21;22;28;29;30;31;32;33;34c",
    "a colour's report": "\x1b]11;rgb:6d6d/6d6d/6d6d\x1b\\",
    "a long answer": "\x1bP>|" + "6d" * 100 + "\x1b\\",
    "a mouse release": "\x1b[<0;5;9m",
    "an old report of an odd button": "\x1b[M~!!",
    "one cut short": "\x1b[1;\x1b[I",
}


@pytest.mark.parametrize("sequence", UNKNOWN.values(), ids=UNKNOWN)
@pytest.mark.parametrize("split", [False, True], ids=["whole", "byte by byte"])
def test_an_unknown_sequence_is_neither_esc_nor_its_letters(ana, sequence, split):
    ana.sends("/good ", *(sequence if split else [sequence]), "game\r")
    assert (said(ana), len(ana.view.hand)) == (["good game"], 8)


@pytest.mark.parametrize("alt", "[O]P^_X")
def test_alt_with_a_key_that_starts_a_sequence_is_given_up_on(ana, alt):
    ana.sends(f"/good \x1b{alt}")
    ana.sends("game\r")
    assert said(ana) == ["good game"]


def test_the_keypad_chooses_and_types(ana):
    ana.sends("\x1bOv", "d")
    assert len(ana.view.hand) == 7
    assert [each.key for each in Parser().feed("\x1bOM")] == [Keys.Enter]


@pytest.mark.parametrize("reads", [["/hi\r", "\n"], ["/hi\r6d\r\r"], ["/hi\r\n6d\r\n"]], ids=repr)
def test_what_runs_on_past_the_enter_plays_nothing(ana, reads):
    ana.sends(*reads)
    assert (said(ana), len(ana.view.hand)) == (["hi"], 8)


def test_chat_typed_without_its_box_plays_nothing(ana):
    ana.sends(*"got the 6d\r")
    assert len(ana.view.hand) == 8
    ana.sends("x")
    assert "To chat, press / first" in ana.sees()
    ana.wait(4)
    assert "To chat" not in ana.sees()
    ana.sends("\r")
    assert len(ana.view.hand) == 7


def test_ctrl_c_in_the_chat_box_only_closes_it(server):
    ana = Person(server, destination=requests.Create())
    ana.sends("/oops\x03")
    assert not ana.state.exit
    assert "Say:" not in ana.sees()


@pytest.mark.parametrize("last", ["\r", "\x1b"], ids=["Enter", "Esc"])
def test_a_draft_goes_with_its_table_and_takes_the_rest_of_the_line_along(server, last):
    (host,) = server.table(1, start=False)
    bo = Person(server, "Bo", requests.Join(host.view.code))
    bo.sends("/my sec")
    host.send("kick", name="Bo")
    bo.wait(0)
    bo.sends(pasted("ret"), "?", last)
    assert (bo.scene.page.id, bo.view) == ("lobby", None)
    bo.click("Learn and practise")
    bo.click("Learn by playing")
    bo.sends("/hi\r")
    assert [line.text for line in bo.scene.log if line.kind == "chat"] == ["Bo: hi"]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"], ids=repr)
def test_a_pasted_password_leaves_its_line_break_behind(server, ending):
    ana, tried = Person(server), []
    ana.runtime.handle(Connect, lambda connect: tried.append(connect.password))
    ana.do(PasswordWanted(""))
    ana.sends(pasted(f" open sesame{ending}"), "\r")
    assert tried == [" open sesame"]


def test_a_doubled_enter_after_a_password_does_not_give_up(server):
    ana = Person(server, destination=None)
    ana.runtime.handle(Connect, lambda connect: None)
    ana.click("Play with friends")
    ana.click("Join by address")
    ana.sends("casa", "\r")
    ana.do(PasswordWanted(""))
    ana.sends("sesame", "\r", "\r")
    assert "Connecting to casa" in ana.sees()


@pytest.mark.parametrize(
    ("line", "address", "code"),
    [
        ("192.168.1.20 krmw", "192.168.1.20", "krmw"),
        ("sixes join 192.168.1.20:7000 KRMW", "192.168.1.20:7000", "KRMW"),
        ("$ sixes join '192.168.1.20:7000' KRMW", "192.168.1.20:7000", "KRMW"),
        ('sixes join "[fd00::1]:7000" "KRMW"', "[fd00::1]:7000", "KRMW"),
        ("ssh -t -p 6622 ana@192.168.1.20 KRMW", "192.168.1.20", "KRMW"),
        ("$ ssh -t -p 6622 NOMBRE@fd00::1 KRMW-HTPX", "fd00::1", "KRMW-HTPX"),
        ("Friends join with:   sixes join [fd00::1]:7000", "[fd00::1]:7000", ""),
        ("or, with only SSH:   ssh -p 6622 NAME@casa.local", "casa.local", ""),
        ("`sixes join casa KRMWHT` or, with nothing: ssh NAME@casa KRMWHT", "casa", "KRMWHT"),
    ],
)
def test_any_invitation_can_be_pasted_as_an_address(line, address, code):
    assert address_and_code(line) == (Address.parse(address), code)


def test_a_refused_address_is_kept_for_mending(server):
    ana = Person(server, destination=None)
    ana.runtime.handle(Connect, lambda connect: None)
    ana.choose("Play with friends", "Join by address")
    ana.sends("casa:x KRMW\r")
    assert "is not an address" in ana.sees()
    assert "› casa:x KRMW" in ana.sees()
    ana.sends("\x01\x1bf\x1b[3~\x1b[3~\r")
    ana.sees()
    ana.do(SessionFailed("No machine is called casa."))
    assert "No machine is called casa." in ana.sees()
    assert "› casa KRMW" in ana.sees()


class Paper(NoTerminal):
    """One row of a terminal that knows only the backspace."""

    def __init__(self):
        super().__init__()
        self.row, self.at = [], 0

    def write(self, text):
        for each in text:
            self.row[self.at : self.at + (each != "\b")] = each * (each != "\b")
            self.at += -1 if each == "\b" else 1


@pytest.mark.parametrize("typed", EDITS.values(), ids=EDITS)
def test_line_mode_has_the_same_keys_and_echoes_what_they_do(server, typed):
    ana, paper = Person(server, destination=requests.Lesson(), plain=True), Paper()
    with create_app_session(DummyInput(), DummyOutput()):
        app = LinePrompt(ana.runtime, paper, ana.line_mode).app
    hand_over(app, *Parser().feed(f"{typed}\x01say "))
    assert "".join(paper.row).rstrip() == "say good game"
    hand_over(app, "enter")
    server.step()
    assert said(ana) == ["good game"]
