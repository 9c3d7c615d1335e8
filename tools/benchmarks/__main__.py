"""Every benchmark, or those that are named. docs/performance.md has the figures. Needs Linux."""

import argparse
import os
import tempfile
from pathlib import Path

from sixes_server.system import raise_file_limit
from tests.harness.processes import Processes
from tools.benchmarks import (
    browsers,
    client,
    club,
    coach,
    costly,
    crowd,
    daily,
    evening,
    floods,
    home,
    judging,
    league,
    server,
)
from tools.benchmarks.gauges import Theft

ALL = {
    each.__name__: each
    for each in (
        *(
            server.moves,
            server.campus,
            server.churn,
            server.restart,
            server.thinking,
            server.experts,
        ),
        *(costly.costly, floods.web_floods, floods.ssh_floods),
        crowd.presence,
        judging.judging,
        coach.coach,
        daily.daily,
        league.league,
        *(evening.draws, evening.tournament, club.club, home.home),
        *(client.start, client.idle, client.ssh, client.full_gateway),
        *(browsers.first_load, browsers.browsers, browsers.full_web_gateway),
    )
}

parser = argparse.ArgumentParser(prog="python -m tools.benchmarks", description=__doc__)
parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(ALL))
names = parser.parse_args().names or ALL
if unknown := set(names) - set(ALL):
    parser.error(f"there is no {unknown.pop()}; choose from {', '.join(ALL)}")
raise_file_limit()
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed program is compiled.
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # The server runs NumPy this way too.
for name in names:
    with tempfile.TemporaryDirectory() as folder, Processes(Path(folder)) as processes:
        os.environ.update(XDG_DATA_HOME=folder, XDG_CONFIG_HOME=folder, TERM="xterm-256color")
        os.environ.update(SIXES_NO_DISCOVER="1", SIXES_HOST="127.0.0.1", LANG="C.UTF-8")
        print(f"{name}: {ALL[name].__doc__}", flush=True)
        theft = Theft()
        for line in ALL[name](processes):
            print(f"  {line}", flush=True)
        print(f"  {theft}", flush=True)
