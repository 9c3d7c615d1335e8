import pytest

from sixes_protocol import children


@pytest.mark.parametrize(
    "message",
    [
        children.ServerReady(6606, None, ["::1"], "::1"),
        children.ServerFailed("other", "Cannot use /tmp/ñ\n\udcff"),
        children.GatewayOpened(6622),
        children.GatewayProblem("cannot read keys"),
        children.PlayerQuery("0" * 64),
        children.PlayerAnswer("seated"),
    ],
)
def test_a_message_is_one_line_whatever_it_holds(message):
    (line,) = message.line().splitlines()
    assert children.read(line, type(message)) == message


@pytest.mark.parametrize("line", [b"", b"Traceback", b"\xff", children.GatewayOpened(1).line()])
def test_any_other_line_is_a_value_error(line):
    with pytest.raises(ValueError):
        children.read(line, children.ServerReady | children.ServerFailed)
