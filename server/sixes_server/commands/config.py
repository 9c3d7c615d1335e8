"""`sixes-server config`: print the settings in force, all but the password, ready to save."""

import argparse
import os
import sys

from sixes_server.commands import configuration
from sixes_server.commands.printing import print_utf8


def add_arguments(parser: argparse.ArgumentParser) -> None:
    configuration.add_flags(parser)
    parser.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> None:
    settings = configuration.load(vars(options), os.environ)
    print_utf8(configuration.as_toml(settings))
    if settings.password and not sys.stdout.isatty():
        print("The password is left out. To serve from this, put it in first.", file=sys.stderr)
