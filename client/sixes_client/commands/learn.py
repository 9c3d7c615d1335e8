"""play one guided round"""

from sixes_client.commands.launch import Launch
from sixes_client.core.intents import SitDown
from sixes_client.core.scenes import Exit
from sixes_protocol.requests import Lesson


def run(launch: Launch) -> Exit:
    return launch.play(SitDown(Lesson()))
