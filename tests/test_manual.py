"""The manual says what the product does."""

import re
import shutil
import sys
import tomllib
from pathlib import Path
from typing import get_args

import pytest

from sixes_protocol import events, requests
from sixes_protocol.bot_view import BotView
from sixes_protocol.errors import Code, Refusal
from sixes_protocol.fair_deal import commitment_to, shuffled
from sixes_protocol.framing import by_type, read_request
from sixes_server.commands.configuration import FIELDS
from tests.harness.manual import ROOT, example, page
from tests.harness.processes import run
from tools import reference

PROTOCOL = "reference/protocol.md"


def section(name, title):
    return re.search(rf"(?ms)^#+ {title}\n(.*?)^#", page(name))[1]


def named_in(text):
    return set(re.findall(r"`(\w+)\??`", text))


def anchors(path):
    headings = re.findall(r"(?m)^#+ (.*)", path.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def test_the_generated_pages_are_current():
    for name, text in reference.pages().items():
        assert page(f"reference/{name}") == text, "Run `python -m tools.reference`."


def test_they_give_the_names_on_the_wire():
    fields = named_in(section("reference/messages.md", "Event `game_over`"))
    assert "story" in fields
    assert "summary" not in fields


def test_every_request_is_described():
    assert [name for name, kind in by_type(requests.Request).items() if not kind.__doc__] == []


def test_the_limits_are_settings():
    named = named_in(page("reference/limits.md")) - {"hello", "ping", "fetch", "review"}
    assert len(named) > 15
    assert named <= FIELDS.keys()


def test_the_protocol_page_lists_every_error_code_in_order():
    assert re.findall(r"(?m)^\| `(\w+)` ", section(PROTOCOL, "Errors")) == list(Code)


def test_it_lists_every_notification():
    assert set(get_args(events.NotificationCode)) <= named_in(section(PROTOCOL, "Coming back"))


@pytest.mark.parametrize(
    "fields",
    [
        {"type": "standings", "since": 1.0},
        {"type": "hello", "protocol": 1, "name": "Ana", "token": "x" * 31},
        {"type": "hello", "protocol": 1, "name": "Ana", "token": ""},
        {"type": "create", "rules": {"chips": None}},
    ],
)
def test_what_it_calls_a_bad_message_is_one(fields):
    with pytest.raises(Refusal) as refused:
        read_request(fields)
    assert refused.value.code == Code.BAD_MESSAGE


def test_its_misspelt_rule_is_ignored():
    assert read_request({"type": "create", "rules": {"chipz": 3}}) == requests.Create()


def test_its_vectors_hold():
    vectors, secret = " ".join(example(PROTOCOL, "text").split()), "00" * 32
    assert commitment_to(secret) in vectors
    for contributions in ([None] * 5, ["11" * 32, None, None, "ff" * 32, None]):
        assert " ".join(shuffled(40, secret, contributions)) in vectors


def test_its_client_plays_a_game(processes):
    client = example(PROTOCOL, "python")
    chips = run(sys.executable, "-c", client, "127.0.0.1", processes.server().port).stdout
    assert sum(map(int, re.findall(r"\d+", chips))) == 50


def test_the_bots_page_lists_all_that_a_bot_sees():
    assert {*BotView.__slots__, "behind"} <= set(re.findall(r"`(\w+)", page("reference/bots.md")))


def test_every_dependency_has_its_reason():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    needs = [project["dependencies"], *project["optional-dependencies"].values()]
    reasons = page("architecture.md").partition("## Dependencies")[2]
    for need in (each for group in needs for each in group):
        assert re.match(r"[\w-]+", need)[0] in reasons


def test_every_link_leads_somewhere():
    for path in [*ROOT.glob("*.md"), *(ROOT / "docs").rglob("*.md")]:
        for file, heading in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", path.read_text("utf-8")):
            target = path.parent / file if file else path
            assert target.exists(), (path, file)
            if heading:
                assert heading in anchors(target), (path, file, heading)


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    for path in (ROOT / "docs").rglob("*.md"):
        assert f"({path.relative_to(ROOT).as_posix()})" in readme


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
