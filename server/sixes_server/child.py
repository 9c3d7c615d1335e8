"""The server of `sixes solo` or `sixes host`. It loads first, and then reads its arguments."""

import gc
import os
import sys

gc.disable()  # Loading makes no garbage, and serving collects its own.

import sixes_server.commands.serve  # noqa: E402, F401
from sixes_protocol.children import read_server_launch  # noqa: E402
from sixes_server.cli import main  # noqa: E402

if line := sys.stdin.buffer.readline():
    launch = read_server_launch(line)
    with open(launch.log, "ab") as log:  # noqa: PTH123
        os.dup2(log.fileno(), sys.stderr.fileno())
    os.environ["SIXES_PASSWORD"] = launch.password
    raise SystemExit(main(["--child", *launch.arguments]))
