"""The stages of a session, and the unions that keep any input from being forgotten."""

from typing import get_args

import pytest

from sixes_client.core import intents, reports
from sixes_client.core.chat import notifications
from sixes_client.core.state import progress as p
from sixes_protocol import events, requests

JOIN = p.GoTo(requests.Join("KRMW"))
SOLO = p.Open(requests.Create(), deal=True)


@pytest.mark.parametrize(
    ("union", "family"),
    [
        (events.AnyEvent, events.Event),
        (intents.Intent, intents._Intent),
        (reports.AnyReport, reports.Report),
    ],
)
def test_each_union_that_is_matched_to_its_end_holds_its_whole_family(union, family):
    assert set(get_args(union)) >= set(family.__subclasses__())
    assert all(set(get_args(union)) >= set(each.__subclasses__()) for each in get_args(union))


def test_every_notification_has_words_but_the_one_that_needs_none():
    codes = get_args(events.NotificationCode)
    silent = [each for each in codes if not notifications.in_words(events.Notification(each))]
    assert silent == ["uninvited"]


@pytest.mark.parametrize(
    ("destination", "places", "stage"),
    [
        (None, set(), (None, False, False)),
        (None, {"KRMW"}, (None, True, False)),
        (JOIN, set(), (JOIN, True, False)),
        (JOIN, {"KRMW"}, (None, True, False)),
        (JOIN, {"HTPX"}, (JOIN, True, False)),
        (SOLO, set(), (SOLO, True, False)),
        (SOLO, {"KRMW"}, (None, True, True)),
        (p.GoBack(""), set(), (None, False, False)),
        (p.GoBack("KRMW"), {"HTPX"}, (None, True, False)),
    ],
)
@pytest.mark.parametrize("answer_lost", [False, True])
def test_a_destination_is_asked_for_unless_the_server_already_holds_it(
    destination, places, stage, answer_lost
):
    progress = p.Progress(destination)
    if answer_lost:
        progress.welcomed(set(), claimed=False)
        progress.online = False
    progress.welcomed(places, claimed=False)
    assert (progress.destination, progress.arriving, progress.dealing) == stage


def test_a_new_game_gives_up_the_old_one_first():
    progress = p.Progress(SOLO, vacating=True)
    progress.welcomed({"OLD"})
    assert (progress.vacating, progress.destination) == (True, SOLO)
    progress.welcomed(set())
    assert (progress.vacating, progress.destination) == (False, SOLO)
    assert progress.reached("NEW", is_answer=True, is_waiting_room=True) == SOLO
    assert progress.dealing
    progress.reached("NEW", is_answer=False)
    assert (progress.dealing, progress.arriving) == (False, False)
