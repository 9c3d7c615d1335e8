"""The `sixes` command."""

import os
import sys
from functools import partial

from sixes_client import server_process
from sixes_client.user_error import UserError
from sixes_protocol.standard_streams import run_checking_output

_WITH_A_SERVER = (
    "solo", "learn", "daily", "practise", "practice", "host",
    "games", "stats", "standings", "export", "import",
)  # fmt: skip


def main(words: list[str] | None = None) -> int:
    words = sys.argv[1:] if words is None else words
    return run_checking_output(partial(_run, words), _cannot_print)


def _run(words: list[str]) -> int:
    # Loading takes most of the time to the first deal, so the server loads beside the client.
    with server_process.loading_ahead(wanted=bool(words) and words[0] in _WITH_A_SERVER):
        from sixes_client.commands.usage import run
        from sixes_client.text.language import language_of, speak

        speak(language_of(os.environ))  # This holds until the settings have been read.
        try:
            return run(words)
        except UserError as error:
            print(error, file=sys.stderr)
        except KeyboardInterrupt:
            pass
    return 1


def _cannot_print(fault: OSError) -> str:
    from sixes_client.runtime.files import cannot_write
    from sixes_client.text.language import _

    if fault.filename:
        return str(cannot_write(fault.filename, fault))
    return _(
        "Cannot write the output ({cause}). It is closed or full: send it somewhere else.",
        cause=fault.strerror,
    )
