"""Skipping a test for a facility that the system lacks, with its name as the reason."""

import sys

import pytest


def needs_unix(facility):
    return pytest.mark.skipif(sys.platform == "win32", reason=f"Windows has no {facility}.")


def needs_linux(facility):
    return pytest.mark.skipif(sys.platform != "linux", reason=f"Only Linux has {facility}.")


def make_link(link, target):
    try:
        link.symlink_to(target)
    except OSError:
        pytest.skip("Windows makes symbolic links only with a privilege.")
    if not link.is_symlink():
        pytest.skip("Wine makes no symbolic links.")
    return link
