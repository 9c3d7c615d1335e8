"""The `sixes` command."""

import sys

from sixes_client import server_process


def main(words: list[str] | None = None) -> int:
    words = sys.argv[1:] if words is None else words
    # Loading takes most of the time to the first deal, so the server loads beside the client.
    with server_process.loading_ahead(wanted=words[:1] in (["solo"], ["learn"], ["host"])):
        from sixes_client.commands.usage import run

        return run(words)
