"""Who gets in at the SSH gateway, and as whom."""

import asyncio
import hmac
import subprocess

import asyncssh
import pytest

from tests.harness.processes import PATIENCE, run


@pytest.fixture
def agent(ssh, tmp_path_factory):
    """`agent(*keys)` fills a real ssh-agent in that order, and gives the flags that use it."""
    path = tmp_path_factory.mktemp("agent") / "socket"

    def holding(*keys):
        for words in ["-D"], map(ssh.key, keys):
            run("env", f"SSH_AUTH_SOCK={path}", "ssh-add", *words, check=True)
        return [f"-oIdentityAgent={path}"]

    with subprocess.Popen(["ssh-agent", "-D", "-a", path], stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        yield holding
        process.kill()


def enter(ssh, server, flags, name="luz"):
    """Goes in and out again, and returns the name under which the server took them."""
    # The first value of an option is the one that counts. A batch has only keys to get in with.
    command = "ssh", *flags, "-oBatchMode=yes", *ssh.options(server, key=None), "-l", name
    before = server.log.count(" connected from")
    session = run(*command, "127.0.0.1", input="help\n")  # which waits until they are in
    arrivals = [line for line in server.log.splitlines() if " connected from" in line]
    return arrivals[before].partition(" connected from")[0] if arrivals[before:] else session.stderr


def token_of(ssh, server, key, name="luz"):
    """As the first release derived it. Stored players are known by this, so it cannot change."""
    public = asyncssh.read_public_key(ssh.key(key).with_suffix(".pub")).public_data
    secret = (server.directory / "visitors.key").read_bytes()
    return hmac.new(secret, public + b"\0" + name.encode(), "sha256").hexdigest()


def hold_a_seat(ssh, server, key):
    """The seat's name shows who has come back: anyone else is plain luz."""
    guest = server.guest("Seated", token=token_of(ssh, server, key))
    guest.open_table()
    guest.send("start")
    while "playable" not in guest.until("turn"):  # A piped line waits for its turn.
        pass
    guest.close()


def test_the_key_with_a_seat_is_found_in_any_order_also_after_a_restart(processes, ssh, agent):
    server = processes.server(ssh=True)
    assert enter(ssh, server, agent("b")).endswith(" luz")  # So b is known, but has no seat.
    hold_a_seat(ssh, server, "a")
    for order in "abc", "bac", "cba":
        assert enter(ssh, server, agent(*order)).endswith(" Seated")
    server.kill()
    server.start()
    assert enter(ssh, server, agent(*"bca")).endswith(" Seated")
    assert enter(ssh, server, agent(*"cd")).endswith(" luz")


def test_with_no_seat_a_known_key_beats_a_new_one(processes, ssh, agent):
    server = processes.server(ssh=True)
    guest = server.guest("luz", token=token_of(ssh, server, "c"))
    assert enter(ssh, server, agent(*"abc")).endswith(" luz")
    assert guest.until("error")["code"] == "replaced"


def test_a_seats_key_that_is_offered_but_not_proved_gives_nothing(processes, ssh):
    server = processes.server(ssh=True)
    hold_a_seat(ssh, server, "a")
    ssh.key("a").unlink()
    stolen = ["-i", processes.folder / "a.pub"]
    assert "Permission denied" in enter(ssh, server, stolen)
    assert enter(ssh, server, [*stolen, "-i", ssh.key("own")]).endswith(" luz")
    for method in "keyboard-interactive", "password":
        flags = [*stolen, "-oBatchMode=no", f"-oPreferredAuthentications=publickey,{method}"]
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("SSH_ASKPASS", "echo")
            patch.setenv("SSH_ASKPASS_REQUIRE", "force")
            assert enter(ssh, server, flags).endswith(" luz")


def test_an_agents_last_key_gets_in_past_bad_lines(processes, ssh, agent, tmp_path):
    keys = [f"key{number}" for number in range(12)]
    first, last = (ssh.key(each).with_suffix(".pub").read_text() for each in (keys[0], keys[-1]))
    (tmp_path / "friends").write_text(f'# friends\nfrom="10.0.0.1/8" {first}{last}')
    server = processes.server("--authorized-keys", tmp_path / "friends", ssh=True)
    assert enter(ssh, server, agent(*keys)).endswith(" luz")
    assert "Permission denied (publickey)" in enter(ssh, server, agent(*keys[:-1]))
    assert server.log.count("skipped line 2 of") == 1


def test_a_name_in_any_script_gets_in_and_one_in_none_is_told_why(processes, ssh):
    server, key = processes.server(ssh=True), ["-i", ssh.key("key")]
    for name in "ana😀", "علي1", "ߊߟߌ", "Ñu":
        assert enter(ssh, server, key, name).endswith(f" {name}")
    assert "not UTF-8. Put a plainer one before the @." in enter(ssh, server, key, "Mar\udceda")


@pytest.mark.parametrize(
    "way_in",
    [
        {"preferred_auth": "password", "password": "anything"},
        {
            "preferred_auth": "publickey",
            "client_keys": [asyncssh.generate_private_key("ssh-ed25519")],
        },
    ],
    ids=["password", "key"],
)
def test_a_library_with_one_way_in_gets_in_unless_keys_are_listed(processes, ssh, way_in):
    async def session(server):
        options = {"known_hosts": None, "config": None, "agent_path": None, "client_keys": None}
        async with (
            asyncio.timeout(PATIENCE),
            asyncssh.connect("127.0.0.1", server.ssh_port, username="bo", **options | way_in) as bo,
        ):
            return await (await bo.create_process()).stdout.readuntil("Lobby")

    assert asyncio.run(session(processes.server(ssh=True)))
    friends = ssh.key("key").with_suffix(".pub")
    closed = processes.server("--authorized-keys", friends, ssh=True, directory="closed")
    with pytest.raises(asyncssh.PermissionDenied):
        asyncio.run(session(closed))


def test_an_invitation_pasted_with_its_placeholder_asks_for_a_name_once(processes, ssh):
    server = processes.server(ssh=True)
    code = server.guest("Host").open_table()
    first = ssh.session(server, "NAME", code)
    first.shows("What is your name")
    first.keys("Luz\r")
    first.shows("Luz")
    first.shows(f"Table {code}")
    ssh.session(server, "NAME", code).shows("Luz")
    assert "NAME" not in server.log
