import pytest

from sixes_protocol import children


@pytest.mark.parametrize(
    ("read", "message"),
    [
        (children.read_server_report, children.ServerReady(6606, None, ["::1"], "::1")),
        (children.read_server_report, children.ServerFailed("other", "Cannot use /tmp/ñ\n\udcff")),
        (children.read_gateway_report, children.GatewayOpened(6622)),
        (children.read_gateway_report, children.GatewayProblem("cannot read keys")),
        (children.read_gateway_report, children.PlayerQuery("0" * 64)),
        (children.read_player_answer, children.PlayerAnswer("seated")),
    ],
)
def test_a_message_is_one_line_whatever_it_holds(read, message):
    (line,) = message.line().splitlines()
    assert read(line) == message


@pytest.mark.parametrize("line", [b"", b"Traceback", b"\xff", children.GatewayOpened(1).line()])
def test_any_other_line_is_a_value_error(line):
    with pytest.raises(ValueError):
        children.read_server_report(line)
