"""The real OpenSSH client, with none of this machine's keys or settings."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.harness.processes import run


class OpenSSH:
    def __init__(self, processes):
        if sys.platform == "win32":
            pytest.skip("Windows has no pseudo-terminals of the kind that pexpect drives.")
        if not shutil.which("ssh"):
            pytest.skip("the OpenSSH client is not installed")
        self._processes = processes

    def key(self, name):
        path = self._processes.folder / name
        if not path.exists():
            run("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", path, check=True)
        return path

    def options(self, server, key="key"):
        settings = {
            "Port": server.ssh_port,
            "UserKnownHostsFile": self._processes.folder / "known_hosts",
            # Every server of one test has to show the key that the first one did.
            "HostKeyAlias": "sixes",
            "StrictHostKeyChecking": "accept-new",
            "IdentityAgent": "none",
            "IdentityFile": self.key(key) if key else "none",
            "SendEnv": "LANG",
        }
        return ["-F", os.devnull, *(f"-o{name}={value}" for name, value in settings.items())]

    def session(self, server, name, *words, key="key", flags=(), **options):
        command = ["ssh", *self.options(server, key), *flags, *["-t"] * bool(words)]
        return self._processes.terminal(*command, f"{name}@127.0.0.1", *words, **options)

    def run(self, server, *words, key="key", flags=(), program="ssh", **options):
        options = options or {"stdin": subprocess.DEVNULL}
        return run(program, *self.options(server, key), *flags, "ana@127.0.0.1", *words, **options)
