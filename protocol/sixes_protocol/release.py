"""The release that `--version` names, and that the package is built as."""

VERSION = "0.4.0"
