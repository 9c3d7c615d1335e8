"""list the servers on this network"""

import time
from contextlib import closing

from sixes_client.commands import flags
from sixes_client.commands.launch import Launch
from sixes_client.core.scenes import Exit
from sixes_client.runtime.discovery import Finder
from sixes_client.runtime.reachability import likely_block
from sixes_client.text import phrases
from sixes_client.text.language import _
from sixes_client.user_error import UserError

_LOOK_SECONDS = 2.5


def run(launch: Launch) -> Exit:
    if not flags.discovering(launch.options):
        raise UserError(
            _("Looking for games is switched off by --no-discover or SIXES_NO_DISCOVER.")
        )
    with closing(Finder(lambda: None)) as finder:
        time.sleep(_LOOK_SECONDS)
    lines = []
    for server in finder.servers:
        tables = [f"{code} ({phrases.free_seats(free)})" for code, free in server.tables]
        lines.append("  ".join([server.address.with_port, server.name, *tables]))
    if not lines:
        why = _("No games found nearby. Ask the host for the address, and type: sixes join ADDRESS")
        raise UserError(f"{why}\n{likely_block()}".strip())
    return Exit(farewell="\n".join(lines))
