"""`sixes-server config`: print the settings in force, as a file that can be saved."""

import argparse
import os

from sixes_server import configuration
from sixes_server.commands.printing import print_utf8


def add_arguments(parser: argparse.ArgumentParser) -> None:
    configuration.add_flags(parser)
    parser.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> None:
    print_utf8(configuration.as_toml(configuration.load(vars(options), os.environ)))
