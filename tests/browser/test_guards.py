"""The gateway is open to a network. Our proxy is named, so a header gives each test an address."""

import http.client
import socket
from contextlib import ExitStack, suppress

import pytest
from playwright.sync_api import expect

from sixes_client.web.web_gateway import SPARE_IN_ALL
from tests.harness.browser import dealt_in
from tests.harness.processes import PATIENCE

FLAGS = (
    *("--web-proxies", "127.0.0.1", "--web-url", "https://sixes.test"),
    *("--web-visitors", 4, "--connections-per-address", 2),
    *("--request-rate", 1, "--request-burst", 20),
)
ARRIVAL = {"type": "Arrival", "tab": "test", "watch": True}
UPGRADE = (
    "GET /_/socket HTTP/1.1\r\nHost: localhost\r\nOrigin: http://localhost\r\n"
    "Upgrade: websocket\r\nConnection: upgrade\r\nSec-WebSocket-Version: 13\r\n"
    f"Sec-WebSocket-Key: {'A' * 22}==\r\n\r\n"
).encode()
OPENS = """address => new Promise(done => {
    Object.assign(new WebSocket(address), {onopen: () => done(true), onerror: () => done(false)})
})"""


def coming_from(*hops):
    return {"extra_http_headers": {"X-Forwarded-For": ", ".join(hops)}}


def connect(server):
    return socket.create_connection(("127.0.0.1", server.web_port), PATIENCE)


def ask(server, path="/", method="GET", **headers):
    connection = http.client.HTTPConnection("127.0.0.1", server.web_port, timeout=PATIENCE)
    connection.request(method, path, headers={k.replace("_", "-"): v for k, v in headers.items()})
    answer = connection.getresponse()
    answer.text = answer.read().decode()
    connection.close()
    return answer


def test_names_and_chat_are_only_text(server, device):
    phone, markup = device(server), "<img src=x>"
    host = dealt_in(server, phone, name="<b>Bo</b>")
    host.send("chat", text=f"{markup}{{name}} \ue000<script>alert(1)</script>")
    phone.press("Chat")
    phone.shows(f"{markup}{{name}} <script>alert(1)</script>")
    expect(phone.page.locator(".me")).to_contain_text("<b>Bo</b>")
    expect(phone.page.locator("img, .me b, #app script, .chat .label")).to_have_count(0)


def test_the_policy_stops_markup_and_scripts_that_a_bug_might_let_in(server, device):
    phone = device(server).open()
    for attempt in (
        "document.body.innerHTML = '<i>'",
        "document.createElement('script').text = '1'",
        "fetch('http://elsewhere.test/')",
    ):
        with pytest.raises(Exception, match=r"Trusted|Failed to fetch"):
            phone.page.evaluate(attempt)
    assert any("connect-src" in error for error in phone.errors)
    phone.errors.clear()
    assert "unsafe" not in ask(server).headers["Content-Security-Policy"]


def test_a_name_that_was_pointed_here_is_refused(server, device):
    phone = device(server)
    assert phone.page.goto(f"http://rebound.test:{server.web_port}/").status == 403
    assert "--public-name" in phone.page.content()
    phone.page.close()  # Its icon is refused too, and on a busy machine that is reported late.
    phone.errors.clear()
    own = socket.gethostname().partition(".")[0]
    for name in ("localhost", "[::1]:80", "10.1.2.3", f"{own.upper()}.local.", "sixes.test"):
        assert ask(server, Host=name).status == 200
    for name in ("", "[", f"{own}.rebound.test", "127.0.0.1.rebound.test"):
        assert ask(server, Host=name).status in (400, 403)


def test_another_sites_script_gets_no_socket(server, device):
    phone = device(server)
    address = f"ws://127.0.0.1:{server.web_port}/_/socket"
    assert phone.open().page.evaluate(OPENS, address)
    assert not phone.new_tab().evaluate(OPENS, address)
    for origin in ("http://127.0.0.1:1", "http://sixes.test", "null", ""):
        assert ask(server, "/_/socket", Origin=origin).status == 403


@pytest.mark.parametrize("path", ["/_/../site.py", "/%2e%2e/", "/ABCD/other", "/_/0/main.js"])
def test_nothing_is_served_but_the_page(server, path):
    assert ask(server, path).status == 404
    assert ask(server, method="POST").status == 405


def test_a_ban_goes_by_the_users_own_address_which_they_cannot_choose(server, device):
    assert server.admin("ban", "192.0.2.1").returncode == 0
    device(server, **coming_from("192.0.2.2", "192.0.2.1")).arrive("Bo").shows("has banned you")
    device(server, **coming_from("192.0.2.1", "192.0.2.2")).arrive("Eli").shows("Lobby")
    assert "Eli connected from 192.0.2.2" in server.log


def test_users_are_limited_from_one_address_and_in_all(server, device):
    def user(address):
        return device(server, **coming_from(address)).open()

    inside = [user(address) for address in ("2001:db8::1", "2001:db8::2")]
    for each in inside:
        each.shows("What is your name?")
    refused = user("2001:db8::3")
    refused.shows("it takes 4 browsers, and 2 from one address")
    for address in ("192.0.2.3", "192.0.2.4"):
        user(address).shows("What is your name?")
    told = inside[0].talk(ARRIVAL)
    assert "The server is full" in told[0]["parting"]["text"]
    inside[0].page.close()
    refused.shows("What is your name?")


def test_messages_are_limited_in_size_and_rate_and_nonsense_is_refused(server, device):
    phone = device(server).open()
    phone.talk(ARRIVAL, {"type": "Say", "text": "x" * 5000})
    assert phone.closed_with == 1009
    told = phone.talk(ARRIVAL, *[{"type": "Probe"}] * 1000)  # It is still sending when refused.
    assert told[-1]["parting"]["text"] == "Too fast: wait a moment."
    phone = device(server).open()  # The first has used up its browser's allowance.
    for nonsense in ([], {"type": "Probe"}, ARRIVAL | {"code": "A" * 65}):
        (told,) = phone.talk(nonsense)
        assert told["parting"] == {"text": "The server did not accept that.", "final": True}
    assert "gateway:" not in server.log


def test_requests_are_limited_for_each_address(server):
    answers = (ask(server, "/_/none", X_Forwarded_For="192.0.2.9") for _ in range(2000))
    assert next(each for each in answers if each.status == 429).headers["Retry-After"] == "1"
    assert ask(server, X_Forwarded_For="192.0.2.10").status == 200


def test_new_sockets_are_limited_for_each_address(server):
    def status(address):
        upgrade = UPGRADE.replace(b"Host:", f"X-Forwarded-For: {address}\r\nHost:".encode())
        with connect(server) as link:
            link.sendall(upgrade)
            return link.recv(12)[9:]

    answers = [status("192.0.2.11") for _ in range(150)]
    assert answers[:66] == [b"101"] * 66
    assert b"429" in answers
    assert status("192.0.2.12") == b"101"


def test_connections_are_limited(server):
    with ExitStack() as stack:
        for _ in range(4 + SPARE_IN_ALL + 1):
            last = stack.enter_context(connect(server))
        assert last.recv(100).startswith(b"HTTP/1.1 503")
    while not is_answered(server):  # The gateway has then dealt with all that came before.
        pass
    assert "gateway:" not in server.log


def is_answered(server):
    with suppress(ConnectionError):
        return ask(server).status == 200
    return False


def test_pings_are_counted_like_any_other_frame(server):
    ping = bytes([0x89, 0x80, 0, 0, 0, 0])
    with connect(server) as flooder:
        flooder.sendall(UPGRADE)
        assert flooder.recv(65536).startswith(b"HTTP/1.1 101")
        flooder.sendall(ping * 60)
        heard = b"".join(iter(lambda: flooder.recv(65536), b""))
    assert 40 <= heard.count(b"\x8a\x00") < 60
    assert b"Too fast" in heard


def test_a_server_behind_https_is_not_told_to_set_what_it_has_set(processes):
    server = processes.server("--web-port", 0, "--no-plain-tcp", "--web-url", "https://sixes.test")
    assert "WARNING" not in server.log.upper()


def test_a_strict_server(processes, device):
    """It names no proxy, requires TLS, and has little patience."""
    limits = "--hello-seconds", 1, "--ping-seconds", 0.5, "--dead-seconds", 1.5
    server = processes.server("--web-port", 0, "--no-plain-tcp", "--host", "127.0.0.2", *limits)
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.2", server.web_port))
    assert "127.0.0.1 only" in server.log

    arrival = b'{"type":"Arrival","tab":"","watch":true}'
    arrived = UPGRADE + bytes([0x81, 0x80 | len(arrival), 0, 0, 0, 0]) + arrival
    with ExitStack() as stack:
        quiet = []
        for said in (b"", b"GET / HTTP/1.1\r\nHost: loc", UPGRADE, arrived):
            quiet.append(stack.enter_context(connect(server)))
            quiet[-1].sendall(said)
        heard = [b"".join(iter(lambda each=each: each.recv(65536), b"")) for each in quiet]
    assert [b"scene" in each for each in heard] == [False, False, False, True]

    device(server, **coming_from("192.0.2.1")).arrive("Bo").shows("Lobby")
    assert "Bo connected from 127.0.0.1" in server.log
