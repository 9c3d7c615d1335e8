"""The manual's section on a standing server, run on a copy of this machine with no network.

Caddy is real, and gets its certificate from Pebble. systemd does not run here, so a stand-in for
`systemctl` starts the unit's command as the unit's user. pip is given no index, and the server
finds its dependencies among the tests' own.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig

import pytest

from tests.harness.manual import ROOT, page
from tests.harness.processes import SIXES, children_of, run

NAME = "sixes.example.org"
NEEDS = "caddy", "pebble", "openssl", "unshare", "nsenter", "ssh"

# Whatever is written to these folders goes when the namespaces do, and so does every process.
_MACHINE = """
ip link set lo up
mount -t tmpfs tmpfs layers
for folder in /etc /opt /var/lib /var/log; do
    mkdir -p layers/upper$folder layers/work$folder
    mount -t overlay overlay $folder \
        -o lowerdir=$folder,upperdir=$PWD/layers/upper$folder,workdir=$PWD/layers/work$folder
done
echo "127.0.0.1 localhost $NAME" >/etc/hosts
openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout ca.key -out ca.pem \
    -subj /CN=localhost -addext subjectAltName=DNS:localhost 2>/dev/null
PEBBLE_VA_NOSLEEP=1 PEBBLE_WFE_NONCEREJECT=0 pebble -config pebble.json >pebble.log 2>&1 &
printf '{\nacme_ca https://localhost:14000/dir\nacme_ca_root %s\n}\n' $PWD/ca.pem |
    cat - /etc/caddy/Caddyfile >Caddyfile
cp Caddyfile /etc/caddy/Caddyfile
echo built
read done
"""
_PEBBLE = {
    "listenAddress": "127.0.0.1:14000",
    "managementListenAddress": "127.0.0.1:15000",
    "certificate": "ca.pem",
    "privateKey": "ca.key",
    "httpPort": 80,
    "tlsPort": 443,
}
_SYSTEMCTL = """#!/bin/sh
value() { sed -n "s/^$1=//p" /etc/systemd/system/sixes.service; }
case "$*" in
"restart sixes")
    [ ! -e sixes.pid ] || { kill $(cat sixes.pid); flock /var/lib/sixes/server.lock true; }
    install -d -o $(value User) -m $(value StateDirectoryMode) /var/lib/$(value StateDirectory)
    # The right to read anything is for the tests' Python, which may be in root's home.
    setpriv --reuid $(value User) --regid $(value User) --clear-groups --no-new-privs \
        --inh-caps +dac_read_search --ambient-caps +dac_read_search \
        env -u SIXES_HOST -u SIXES_WEB_PORT $(value ExecStart) >sixes.log 2>&1 </dev/null &
    echo $! >sixes.pid ;;
"reload-or-restart caddy")
    caddy reload --config /etc/caddy/Caddyfile 2>/dev/null ||
        caddy run --config /etc/caddy/Caddyfile >caddy.log 2>&1 </dev/null & ;;
esac
"""
_BROWSER = """
import json, ssl, sys, urllib.request
from websockets.sync.client import connect
name, password = sys.argv[1:]
pebble = ssl.create_default_context(cafile="ca.pem")
root = urllib.request.urlopen("https://localhost:15000/roots/0", context=pebble).read().decode()
trust = ssl.create_default_context(cadata=root)
while True:
    try:
        urllib.request.urlopen(f"https://{name}/", context=trust)
        break
    except OSError:
        pass
with connect(f"wss://{name}/_/socket", ssl=trust, origin=f"https://{name}", proxy=None) as socket:
    socket.send(json.dumps({"type": "Arrival", "tab": "one", "secret": "0" * 64}))
    for question, text in ("newcomer", "Phone"), ("password", password):
        while f'"name":"{question}"' not in socket.recv():
            pass
        socket.send(json.dumps({"type": "Answer", "question": question, "text": text}))
    while '"id":"lobby"' not in socket.recv():
        pass
print("in the lobby")
"""


@pytest.fixture
def machine(tmp_path):
    """Yields the words that run a command there."""
    if not all(map(shutil.which, NEEDS)) or os.geteuid() != 0:
        pytest.skip(f"it needs root, and {', '.join(NEEDS)}")
    for folder in "layers", "bin":
        (tmp_path / folder).mkdir()
    (tmp_path / "pebble.json").write_text(json.dumps({"pebble": _PEBBLE}))
    (tmp_path / "sixes").symlink_to(ROOT)
    stand_ins = {
        "systemctl": _SYSTEMCTL,
        "sudo": '#!/bin/sh\nexec "$@"\n',
        "sed": f'#!/bin/sh\necho "$@" >>{tmp_path}/sed.log\nexec {shutil.which("sed")} "$@"\n',
    }
    for name, script in stand_ins.items():
        (tmp_path / "bin" / name).write_text(script)
        (tmp_path / "bin" / name).chmod(0o755)
    (tmp_path / "bin" / "python3").symlink_to(sys.executable)
    command = ["unshare", "-mnpf", "--mount-proc", "--kill-child", "sh", "-ec", _MACHINE]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    environment = os.environ | {"NAME": NAME}
    with subprocess.Popen(command, cwd=tmp_path, env=environment, text=True, **pipes) as holder:
        if (said := holder.stdout.readline()) != "built\n":
            pytest.skip(f"the namespaces cannot be made here: {said}")
        (first,) = children_of(holder.pid)
        yield ["nsenter", "-t", first, "-m", "-n", "-p", "-w"]


@pytest.mark.long
def test_terminals_ssh_and_browsers_all_get_in_by_one_name_with_the_password(machine, processes):
    folder = processes.folder
    section = page("how-to/set-up-a-standing-server.md")
    commands = re.search(r"(?s)```sh\n(.*?)```", section)[1].splitlines()
    assert len(commands) <= 5
    offline = {
        "PATH": f"{folder / 'bin'}:{os.environ['PATH']}",
        "PYTHONPATH": sysconfig.get_path("purelib"),
        "PIP_NO_INDEX": "1",
        "PIP_NO_DEPS": "1",
        "PIP_IGNORE_INSTALLED": "1",
        "PIP_NO_BUILD_ISOLATION": "0",  # pip reads this one the other way round.
        "NO_PROXY": "*",
    }

    def shell(script):
        done = run(*machine, "sh", "-ec", script, env=os.environ | offline)
        assert done.returncode == 0, done.stderr
        return done.stdout

    password = re.search(r'password = "(\w{12})"', shell(commands[-1]))[1]
    assert password not in (folder / "sed.log").read_text()
    assert shell("stat -c %a:%G /etc/sixes/server.toml") == "640:sixes\n"
    (folder / "browser.py").write_text(_BROWSER)
    assert shell(f"{sys.executable} browser.py {NAME} {password}") == "in the lobby\n"

    ssh = "ssh", "-F", "none", "-oStrictHostKeyChecking=no", "-oUserKnownHostsFile=/dev/null"
    for command in [*SIXES, "join", NAME], [*ssh, "-p", 6622, f"Bo@{NAME}"]:
        guest = processes.terminal(*machine, *command)
        guest.shows("(?i)password")
        guest.keys(f"{password}\r")
        guest.shows("You are ")
    assert f"sixes join {NAME}" in (folder / "sixes.log").read_text()

    assert password not in shell(commands[-1])  # This is an upgrade.
    assert password in shell("cat /etc/sixes/server.toml")

    shell("kill $(cat sixes.pid); flock /var/lib/sixes/server.lock true")
    down = f"import ssl, urllib.request as u; u.urlopen('https://{NAME}/SECRET', context=ssl._create_unverified_context())"  # noqa: E501
    assert "503" in run(*machine, sys.executable, "-c", down, env=os.environ | offline).stderr
    assert "SECRET" not in (folder / "caddy.log").read_text()
