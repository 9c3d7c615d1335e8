"""The core's sentences, with the key that they call for. Both front ends have the same one."""

from sixes_client.core.scenes import Scene, Table
from sixes_client.text.language import _


def teaching(table: Table) -> str:
    return f"{table.teaching} {_('Press Enter.')}" if table.show_how else table.teaching


def holdup(scene: Scene) -> str:
    if scene.holdup and scene.holdup.stand_in:
        return f"{scene.holdup.text} {_('Press Enter to take your seat back.')}"
    return scene.holdup.text if scene.holdup else ""
