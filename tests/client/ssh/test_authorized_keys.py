import asyncssh
import pytest

from sixes_client.ssh.authorized_keys import AuthorizedKeys

ANAS = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIICU8LUi2Cs2Emewzjt1tGwaooqssh1IJe1YTUIARvUo"
BOS = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIGXc9P9iDcthtoiTkv6YM4Q4I+Ddcu3oxbY8OTNoZr/3"
ANA, BO = map(asyncssh.import_public_key, (ANAS, BOS))


@pytest.fixture
def path(tmp_path):
    return tmp_path / "friends"


def read(path, text):
    path.write_text(text, "utf-8")
    logged = []
    return AuthorizedKeys(path, logged.append), logged


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (f"cert-authority {BOS}", "certificates are not taken"),
        (f'form="10.0.0.1" {BOS}', "no option 'form'"),
        (f"no-ptty {BOS}", "no option 'no-ptty'"),
        (f'from="localhost" {BOS}', "needs an address"),
        (f'no-pty,FROM="*.example.org,!10.0.0.1" {BOS}', "needs an address"),
        (f'from="10.0.0.1/8" {BOS}', "10.0.0.1/8"),
        (f'expiry-time="soon" {BOS}', "soon"),
        (f'command="ls {BOS}', "quote"),
        (BOS[:-9], "not a whole public key"),
        ("ssh-ed25519 ñ", "not a whole public key"),
        ("Bo's laptop", "not a whole public key"),
    ],
)
def test_a_bad_line_is_skipped_and_its_number_logged_once(path, line, cause):
    keys, logged = read(path, f"# friends\n\n{line}\n{ANAS}\n")
    assert (keys.allow(ANA, "127.0.0.1"), keys.allow(BO, "127.0.0.1")) == (True, False)
    (said,) = logged
    assert said.startswith(f"skipped line 3 of {path}: ")
    assert cause in said


@pytest.mark.parametrize(
    ("options", "address", "allowed"),
    [
        ('from="10.0.0.0/8"', "10.1.2.3", True),
        ('from="10.0.0.0/8"', "192.168.1.7", False),
        ('from="attic,192.168.1.*"', "192.168.1.7", True),
        ('from="*,!192.168.1.7"', "192.168.1.7", False),
        ('from="fd00::/8"', "fd00::7", True),
        ('expiry-time="20200101"', "10.1.2.3", False),
        ('restrict,pty,no-X11-forwarding,command="a b"', "10.1.2.3", True),
    ],
)
def test_options_are_heeded(path, options, address, allowed):
    keys, logged = read(path, f"{options} {ANAS} ana@attic")
    assert (keys.allow(ANA, address), logged) == (allowed, [])


def test_a_key_pasted_from_a_chat_is_read(path):
    keys, logged = read(path, "\u200b" + ANAS.replace(" ", "\u00a0") + " Begoña\u2028")
    assert (keys.allow(ANA, "::1"), logged) == (True, [])


def test_a_file_that_notepad_saved_is_read(path):
    keys, logged = read(path, f"\ufeff{ANAS}\r\n{BOS}\r\n")
    assert (keys.allow(ANA, "::1"), keys.allow(BO, "::1"), logged) == (True, True, [])


def test_changes_count_at_once_and_a_lost_file_lets_nobody_in(path):
    keys, logged = read(path, ANAS)
    path.write_text(BOS)
    assert (keys.allow(ANA, "::1"), keys.allow(BO, "::1")) == (False, True)
    path.unlink()
    assert not keys.allow(BO, "::1")
    assert "Check --authorized-keys." in logged[0]


def test_a_file_with_no_key_is_refused(path):
    with pytest.raises(ValueError, match="is not a list of public keys"):
        read(path, "# nobody yet\n")
