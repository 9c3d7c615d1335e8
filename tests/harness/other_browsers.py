"""Firefox and WebKit as a distribution builds them, which Playwright cannot drive.

Each can open a page, run a script in it, and click at a point.
"""

import json
import os
import re
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from itertools import count
from urllib.request import ProxyHandler, Request, build_opener

import psutil
from websockets.sync.client import connect

from tests.harness.processes import PATIENCE

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
WEBKIT = shutil.which("Xvfb") and shutil.which("WebKitWebDriver")


@contextmanager
def _running(*command, **options):
    process = subprocess.Popen(command, text=True, **options)
    try:
        yield process
    finally:
        family = [
            *psutil.Process(process.pid).children(recursive=True),
            psutil.Process(process.pid),
        ]
        for each in family:
            if each.is_running():
                each.kill()
        process.communicate()


def _click_at(x, y):
    steps = [
        {"type": "pointerMove", "x": round(x), "y": round(y)},
        {"type": "pointerDown", "button": 0},
        {"type": "pointerUp", "button": 0},
    ]
    return [{"type": "pointer", "id": "mouse", "actions": steps}]


class Firefox:
    """It speaks WebDriver BiDi by itself."""

    def __init__(self, link):
        self._socket, self._ids = link, count(1)
        self._ask("session.new", capabilities={})
        self._tab = self._ask("browsingContext.getTree")["contexts"][0]["context"]

    @classmethod
    @contextmanager
    def started(cls, folder):
        # Every name leads to loopback, so the browser cannot reach beyond this machine.
        (folder / "user.js").write_text('user_pref("network.dns.forceResolve", "127.0.0.1");')
        command = FIREFOX, "--headless", "--profile", folder, "--remote-debugging-port", "0"
        with _running(*command, stderr=subprocess.PIPE, stdout=subprocess.DEVNULL) as process:
            address = next(filter(None, (re.search(r"ws://\S+", line) for line in process.stderr)))
            with connect(f"{address[0]}/session", proxy=None) as link:
                yield cls(link)

    def _ask(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        answer = json.loads(self._socket.recv(PATIENCE))
        assert answer["type"] == "success", answer
        return answer["result"]

    def open(self, url):
        self._ask("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def run(self, expression):
        script = f"Promise.resolve({expression}).then((it) => JSON.stringify(it ?? null))"
        target = {"context": self._tab}
        answer = self._ask("script.evaluate", expression=script, target=target, awaitPromise=True)
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def click(self, x, y):
        self._ask("input.performActions", context=self._tab, actions=_click_at(x, y))


class WebKit:
    """Its driver speaks classic WebDriver, and its browser needs a screen."""

    def __init__(self, port):
        self._url = f"http://127.0.0.1:{port}/session"
        self._url += "/" + self._ask("", capabilities={})["sessionId"]

    @classmethod
    @contextmanager
    def started(cls, folder):
        with _running(
            "Xvfb", "-displayfd", "1", "-nolisten", "tcp", stdout=subprocess.PIPE
        ) as xvfb:
            display = {"DISPLAY": f":{xvfb.stdout.readline().strip()}"}
            display["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"  # There is no GPU to do it.
            command = WEBKIT, "--host=127.0.0.1", f"--port={_free_port()}"
            with _running(*command, env=os.environ | display, stderr=subprocess.DEVNULL) as driver:
                yield cls(_port_of(driver))

    def _ask(self, path, **body):
        request = Request(self._url + path, json.dumps(body).encode())
        with build_opener(ProxyHandler({})).open(request, timeout=PATIENCE) as answer:
            return json.load(answer)["value"]

    def open(self, url):
        self._ask("/url", url=url)

    def run(self, expression):
        return self._ask("/execute/sync", script=f"return {expression}", args=[])

    def click(self, x, y):
        self._ask("/actions", actions=_click_at(x, y))


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def _port_of(driver):
    """The driver says nothing when it begins to listen, so this has to look."""
    deadline = time.monotonic() + PATIENCE
    while not (listening := psutil.Process(driver.pid).net_connections("tcp")):
        assert time.monotonic() < deadline
        with suppress(subprocess.TimeoutExpired):
            assert driver.wait(0.05) is None
    return listening[0].laddr.port
