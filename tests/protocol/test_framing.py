from itertools import pairwise

import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sixes_protocol import events, requests
from sixes_protocol.errors import Refusal
from sixes_protocol.framing import Unframer, frame, read_event, read_request
from sixes_protocol.rules import Rules

REQUESTS = st.one_of(
    st.builds(requests.Chat, st.text(max_size=300)),
    st.builds(requests.Play, st.integers(0, 2**40), st.sampled_from(["6D", "10C"])),
    st.just(requests.Create(Rules(rounds=3), private=True)),
    st.just(requests.Ping()),
)


def with_length(body):
    return len(body).to_bytes(4) + body


def code_of(raw):
    with pytest.raises(Refusal) as refused:
        [read_request(fields) for fields in Unframer(4096).feed(raw)]
    return refused.value.code


@given(st.lists(REQUESTS, max_size=6), st.lists(st.integers(0, 500)))
def test_messages_survive_any_split_of_their_bytes(messages, cuts):
    stream, unframer = b"".join(map(frame, messages)), Unframer(4096)
    edges = [0, *sorted(cuts), len(stream) + 500]
    pieces = [stream[start:end] for start, end in pairwise(edges)]
    assert [read_request(each) for piece in pieces for each in unframer.feed(piece)] == messages


def test_a_frame_is_a_length_and_a_plain_map():
    raw = frame(events.Played(2, "6D"))
    assert int.from_bytes(raw[:4]) == len(raw) - 4
    assert msgpack.unpackb(raw[4:]) == {"type": "played", "seat": 2, "card": "6D"}


@pytest.mark.parametrize(
    "raw",
    [
        (4097).to_bytes(4),
        b"\xff\xff\xff\xff",
        b"GET / HTTP/1.1\r\n\r\n",
        with_length(b""),
        with_length(b"\x91" * 3000 + b"\x00"),
        with_length(b"\xdf\x3b\x9a\xca\x00"),
        with_length(b"\x80\x80"),
        with_length(b"\x81\x01\x02"),
        with_length(b"\x81\x90\x02"),
        with_length(b"\x81\xa1\xff\x02"),
        with_length(b"\x81\xa1a\xc7\x01\xff\x00"),
    ],
    ids=lambda raw: raw[:8].hex(),
)
def test_broken_frames(raw):
    assert code_of(raw) == "bad_frame"


def test_a_frame_may_be_exactly_as_long_as_the_limit():
    raw = frame(requests.Chat("x" * 4077))
    assert len(raw) == 4 + 4096
    assert len(list(Unframer(4096).feed(raw))) == 1


@pytest.mark.parametrize(
    "fields",
    [
        {},
        {"type": ["play"]},
        {"type": "dance"},
        {"type": "play", "turn": True, "card": "6D"},
        {"type": "play", "turn": 1, "card": "6D\n"},
        {"type": "play", "turn": 1},
        {"type": "create", "rules": {"players": 7}},
        {"type": "create", "turn_seconds": 0.5},
        {"type": "create", "pace": float("nan")},
        {"type": "hello", "protocol": 1, "name": "Ana", "token": "short"},
    ],
    ids=str,
)
def test_bad_messages(fields):
    assert code_of(with_length(msgpack.packb(fields))) == "bad_message"


def test_unknown_fields_and_nils_are_ignored():
    fields = {"type": "create", "rules": None, "colour": "red"}
    assert read_request(fields) == requests.Create()


def test_a_client_ignores_types_it_does_not_know():
    assert read_event({"type": "fireworks"}) is None
