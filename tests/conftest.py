import gc

import pytest
from hypothesis import HealthCheck, settings

from sixes_client.text.language import speak

pytest.register_assert_rewrite("tests.harness")

from tests.harness.environment import isolate  # noqa: E402
from tests.harness.memory import Server  # noqa: E402
from tests.harness.processes import Processes  # noqa: E402
from tests.harness.ssh import OpenSSH  # noqa: E402

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=60,
    suppress_health_check=list(HealthCheck),
)  # fmt: skip
settings.load_profile("seeded")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    """Tests that wait start first, so that no core stands idle at the end.

    Each worker is given one stretch of the list. The first starts on the long tests, and the others
    share the tests of real processes.
    """
    workers = getattr(config, "workerinput", {}).get("workercount", 1)
    if workers == 1:
        return
    stretches, others = [[] for _ in range(workers)], []
    for item in items:
        if item.get_closest_marker("long"):
            stretches[0].append(item)
        elif "processes" in item.fixturenames:
            min(stretches[1:], key=len).append(item)
        else:
            others.append(item)
    for item in others:
        min(stretches, key=len).append(item)
    items[:] = [item for stretch in stretches for item in stretch]


def pytest_collection_finish():
    gc.freeze()  # What is loaded by now stays, so collections need not look at it again.
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    isolate(monkeypatch, tmp_path)
    speak("en")


@pytest.fixture
def server():
    return Server()


@pytest.fixture
def processes(tmp_path):
    with Processes(tmp_path) as started:
        yield started


@pytest.fixture
def ssh(processes):
    return OpenSSH(processes)
