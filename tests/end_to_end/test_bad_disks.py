"""Starting and backing up on real full, read-only and forbidden disks, in a mount namespace."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from sixes_protocol.children import ServerFailed, read
from sixes_server.store.database import connect
from tests.harness.processes import SIXES_SERVER, run
from tests.harness.storage import dump
from tests.harness.systems import needs_linux

pytestmark = needs_linux("mount namespaces")

SAMPLE = Path(__file__).parents[1] / "samples/database-1.db"
FILL = "{ cat /dev/zero > filler; } 2>/dev/null; true"
READ_ONLY = "mount -o remount,ro ."


@pytest.fixture
def on_a_disk(tmp_path):
    """Runs the server without root's powers, after `harm` to a disk that holds the sample."""
    (disk := tmp_path / "disk").mkdir()
    with closing(connect(str(shutil.copy(SAMPLE, tmp_path / "sixes.db")))) as database:
        database.execute("PRAGMA journal_mode = WAL")

    def command(harm, *words):
        mount = f'mount -t tmpfs -o size=2m tmpfs "$0" && cd "$0" && cp ../sixes.db . && {harm}'
        script = f'{mount} && exec setpriv --bounding-set=-all "$@"'
        return run("unshare", "-rm", "sh", "-c", script, disk, *words, input="")

    if (tried := command("true", "true")).returncode:
        pytest.skip(f"cannot mount a small disk: {tried.stderr}")
    return lambda harm, *words: command(harm, *SIXES_SERVER, *words)


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (FILL, "full"),
        (f"rm sixes.db; {FILL}", "full"),
        (READ_ONLY, "read_only"),
        ("chmod 400 sixes.db", "read_only"),
        ("chmod 0 sixes.db", "no_access"),
    ],
)
def test_a_child_tells_its_parent_what_is_wrong_with_the_disk(on_a_disk, harm, cause):
    ended = on_a_disk(harm, "--child", "--no-ssh", "--port", 0, "--data-dir", ".")
    failed = read(ended.stdout.encode(), ServerFailed)
    assert (ended.returncode, failed.cause) == (1, cause)
    assert "damaged" not in failed.message
    assert ended.stderr == f"sixes-server: {failed.message}\n"


@pytest.mark.parametrize("harm", [FILL, READ_ONLY])
def test_a_disk_that_cannot_be_written_can_be_backed_up(on_a_disk, harm, tmp_path):
    assert on_a_disk(harm, "admin", "backup", "../copy", "--data-dir", ".").returncode == 0
    with (
        closing(connect(str(tmp_path / "sixes.db"))) as original,
        closing(connect(str(tmp_path / "copy/sixes.db"))) as copy,
    ):
        assert (dump(copy)) == (dump(original))


@pytest.mark.parametrize(
    ("harm", "complaint"),
    [
        (FILL, "Cannot write copy: the disk is full"),
        (READ_ONLY, "Cannot write copy: the storage is read-only"),
        ("chmod 0 sixes.db", "Cannot read sixes.db: a file cannot be opened (Permission denied)"),
        ("touch a.key; chmod 0 a.key", "Cannot read a.key"),
    ],
)
def test_a_backup_blames_the_file_that_failed(on_a_disk, harm, complaint):
    assert complaint in on_a_disk(harm, "admin", "backup", "copy", "--data-dir", ".").stderr


@pytest.mark.parametrize("words", [["config"], ["--config", "/dev/null"], ["admin", "status"]])
def test_an_unreadable_home_is_named(on_a_disk, words):
    home = 'mkdir -m 0 home && export HOME="$PWD/home" && unset XDG_DATA_HOME XDG_CONFIG_HOME'
    ended = on_a_disk(home, *words)
    (line,) = ended.stderr.splitlines()
    assert "/home/." in line
    assert "Permission denied" in line
