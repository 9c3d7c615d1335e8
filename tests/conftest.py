import gc
import os
import sys
from collections import defaultdict

import pytest
from hypothesis import HealthCheck, settings

# Many images turn bytecode off, and each of some hundred processes would then compile the source.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Its idle threads spin, and it loads during collection.
pytest.register_assert_rewrite("tests.harness")

from sixes_client.text.language import speak  # noqa: E402
from tests.harness import lock_step  # noqa: E402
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

    Each worker is given one stretch of the list, and the stretches are equally long. A file's
    browser tests stay together, since every worker that has one of them must start a browser.
    """
    workers = getattr(config, "workerinput", {}).get("workercount", 1)
    if workers == 1:
        return
    long = defaultdict(list)
    in_a_browser = defaultdict(list)
    with_processes = []
    others = []
    for item in items:
        if item.get_closest_marker("long"):
            # The crawl is made once in each worker that needs it.
            long["crawl" if "explorer" in item.fixturenames else item].append(item)
        elif "browser" in item.fixturenames:
            in_a_browser[item.path].append(item)
        elif "processes" in item.fixturenames:
            with_processes.append([item])
        else:
            others.append(item)
    stretches = [[] for _ in range(workers)]
    # The first worker has none that wait, and so uses the time that the others leave.
    for group in [*long.values(), *in_a_browser.values(), *with_processes]:
        min(stretches[1:], key=len).extend(group)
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
    yield
    lock_step.close_all()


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
