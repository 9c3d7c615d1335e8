"""find the best card in one position after another"""

from sixes_client.commands.launch import Launch
from sixes_client.core.intents import Practise
from sixes_client.core.scenes import Exit

ALIASES = ["practice"]


def run(launch: Launch) -> Exit:
    return launch.play(Practise())
