import pytest

from tests.harness.ssh import OpenSSH


@pytest.fixture
def ssh(processes):
    return OpenSSH(processes)
