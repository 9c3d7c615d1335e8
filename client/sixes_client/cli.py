"""The `sixes` command."""

import sys

from sixes_client import server_process

_WITH_A_SERVER = (
    "solo", "learn", "daily", "practise", "practice", "host",
    "games", "stats", "standings", "export", "import",
)  # fmt: skip


def main(words: list[str] | None = None) -> int:
    words = sys.argv[1:] if words is None else words
    # Loading takes most of the time to the first deal, so the server loads beside the client.
    with server_process.loading_ahead(wanted=bool(words) and words[0] in _WITH_A_SERVER):
        from sixes_client.commands.usage import run

        return run(words)
