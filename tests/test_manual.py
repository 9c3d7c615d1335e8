"""The manual says what the product does."""

import re
import shutil
import sys
import tomllib
from pathlib import Path
from typing import get_args

import pytest
from msgspec import inspect

from sixes_protocol import events, requests
from sixes_protocol.bot_view import BotView
from sixes_protocol.errors import Code
from sixes_protocol.fair_deal import commitment_to, shuffled
from sixes_protocol.framing import by_type
from sixes_server.commands.configuration import FIELDS
from sixes_server.settings import DAY
from tests.harness.manual import ROOT, example, page
from tests.harness.processes import run
from tests.server.daily.test_daily import challenge


def section(title):
    return re.search(rf"(?ms)^#+ {title}\n(.*?)^#", page("protocol.md"))[1]


def rows(title):
    return dict(re.findall(r"(?m)^\| `(\w+)` (.*)", section(title)))


def named_in(text):
    return set(re.findall(r"`(\w+)\??`", text))


@pytest.mark.parametrize(
    ("title", "family"), [("Requests", requests.Request), ("Events", events.Event)]
)
def test_the_protocol_page_lists_every_message_and_field(title, family):
    listed, kinds = rows(title), by_type(family)
    assert listed.keys() == kinds.keys()
    for name, kind in kinds.items():
        text = section("The table message") if name == "table" else listed[name]
        assert {field.name for field in inspect.type_info(kind).fields} <= named_in(text), name


def test_it_lists_every_error_code_in_order():
    assert list(rows("Errors")) == list(Code)


def test_it_lists_every_piece_of_notification():
    assert set(get_args(events.NotificationCode)) <= named_in(section("Coming back"))


def test_its_limits_are_settings():
    named = named_in(section("Limits")) - {"hello", "ping", "fetch", "review"}
    assert len(named) > 15
    assert named <= FIELDS.keys()


def test_its_vectors_hold():
    vectors, secret = " ".join(example("protocol.md", "text").split()), "00" * 32
    assert commitment_to(secret) in vectors
    for contributions in ([None] * 5, ["11" * 32, None, None, "ff" * 32, None]):
        assert " ".join(shuffled(40, secret, contributions)) in vectors


def test_its_daily_vectors_hold(server):
    days = re.findall(
        r"(?s)(\d{4}-\d\d-\d\d)\n(.*?)chips at the end: ([\d ]+)", page("protocol.md")
    )
    assert len(days) == 2
    server.epoch += 1000 * DAY
    for day, hands, chips in days:
        ana = server.guest(day)
        challenge(ana, date=day)
        dealt = [" ".join(each["hand"]) for each in ana.heard if each["type"] == "dealt"]
        assert dealt == re.findall(r": (.*)", hands)
        assert ana.view.game.chips == list(map(int, chips.split()))


def test_its_client_plays_a_game(processes):
    client = example("protocol.md", "python")
    chips = run(sys.executable, "-c", client, "127.0.0.1", processes.server().port).stdout
    assert sum(map(int, re.findall(r"\d+", chips))) == 50


def test_the_bots_page_lists_all_that_a_bot_sees():
    assert {*BotView.__slots__, "behind"} <= set(re.findall(r"`(\w+)", page("bots.md")))


def test_every_dependency_has_its_reason():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    needs = [project["dependencies"], *project["optional-dependencies"].values()]
    reasons = page("architecture.md").partition("## Dependencies")[2]
    for need in (each for group in needs for each in group):
        assert re.match(r"[\w-]+", need)[0] in reasons


def test_every_link_leads_somewhere():
    for path in [*ROOT.glob("*.md"), *(ROOT / "docs").glob("*.md")]:
        for file, heading in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", path.read_text("utf-8")):
            target = path.parent / file if file else path
            assert target.exists(), (path, file)
            if heading:
                assert f"# {heading.replace('-', ' ')}\n" in target.read_text("utf-8").lower()


def test_every_source_file_that_the_guides_name_exists():
    sources = [
        path.as_posix()
        for top in ("protocol", "server", "client", "tests")
        for path in (ROOT / top).rglob("*.py")
    ]
    guides = page("architecture.md") + (ROOT / "CONTRIBUTING.md").read_text("utf-8")
    for name in re.findall(r"`([\w/]+\.py)`", guides):
        assert any(path.endswith(f"/{name}") for path in sources), name


def test_the_recording_is_under_a_megabyte():
    assert 0 < (ROOT / "docs" / "game.gif").stat().st_size < 1_000_000


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="systemd is not installed")
def test_the_systemd_unit_is_sound(tmp_path):
    unit = (ROOT / "server/deploy/sixes.service").read_text()
    unit = unit.replace("/opt/sixes/bin", str(Path(sys.executable).parent))
    (tmp_path / "sixes.service").write_text(unit)
    verdict = run("systemd-analyze", "verify", tmp_path / "sixes.service")
    assert verdict.returncode == 0
    assert "sixes.service" not in verdict.stderr
