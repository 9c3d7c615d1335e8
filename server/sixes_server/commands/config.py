"""`sixes-server config`: print the settings in force, all but the password, ready to save."""

import argparse
import os
import sys

from sixes_protocol import durable
from sixes_protocol.flags import add_output_flag
from sixes_protocol.standard_streams import print_bytes
from sixes_server.commands import configuration
from sixes_server.store.storage_errors import explained


def add_arguments(parser: argparse.ArgumentParser) -> None:
    configuration.add_flags(parser)
    add_output_flag(parser)
    parser.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> None:
    settings = configuration.load(vars(options), os.environ)
    output = options.output
    # A file that holds a password goes on holding one, since it may be the only copy.
    kept = output and configuration.password_in(output)
    password = vars(options).get("password", kept) if kept else ""
    if output and output == configuration.default_file():
        with explained("write", output):
            durable.make_folder(output.parent)
    print_bytes(configuration.as_toml(settings, password), output)
    if settings.password and not password and (output or not sys.stdout.isatty()):
        print("The password is left out. To serve from this, put it in first.", file=sys.stderr)
