"""What is built from this tree plays outside it."""

import subprocess
import sys
import zipfile

from sixes_client.web.site import FOLDER
from tests.harness.manual import ROOT
from tests.harness.processes import run


def test_the_wheel_holds_all_that_a_game_needs(processes, tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*.whl")
    zipfile.ZipFile(wheel).extractall(tmp_path / "site")
    site = {"PYTHONPATH": str(tmp_path / "site")}
    where = "import sixes_client as c, sixes_server as s; print(c.__file__, s.__file__)"
    assert run(sys.executable, "-c", where, env=site).stdout.count(site["PYTHONPATH"]) == 2
    page = tmp_path / "site" / FOLDER.relative_to(ROOT / "client")
    assert {each.name for each in page.iterdir()} == {each.name for each in FOLDER.iterdir()}
    game = processes.sixes("solo", "--lang", "eo", "--bots", "expert", "--pace", "0", **site)
    processes.play([game], until=lambda: "✓" in game.text, prompt="Enter")
