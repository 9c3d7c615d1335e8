"""The server of `sixes solo` or `sixes host`. It loads first, and then reads its arguments."""

import os
import sys

import sixes_server.commands.serve  # noqa: F401
from sixes_protocol.children import ServerLaunch, read
from sixes_server.cli import main

if line := sys.stdin.buffer.readline():
    launch = read(line, ServerLaunch)
    with open(launch.log, "ab") as log:  # noqa: PTH123
        os.dup2(log.fileno(), sys.stderr.fileno())
    os.environ["SIXES_PASSWORD"] = launch.password
    raise SystemExit(main(["--child", *launch.arguments]))
