"""Giving each bot its own imports, in a process that runs several.

Python keeps one module of each name, so two bots that each have a `_h.py` would both run the first.
Installed libraries are still shared, since many cannot be loaded twice.
"""

import os
import sys
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType
from typing import Any

from sixes_protocol.bot_script import search_path


@dataclass
class BotImports:
    """All that decides what an `import` in one bot's code finds."""

    folder: Path
    path: list[str]
    working_directory: Path
    finders: dict[str, Any] = field(default_factory=dict)
    modules: dict[str, ModuleType] = field(default_factory=dict)


class Importer:
    """Puts one bot's imports in place at a time. A process has one of these."""

    def __init__(self) -> None:
        self._path = list(sys.path)
        self._working_directory = Path.cwd()
        self._installed = {Path(each).absolute() for each in sys.path} - {self._working_directory}
        self._shared = set(sys.modules)
        self._current: BotImports | None = None

    def begin(self, file: Path) -> BotImports:
        """Switch to a new bot, which has imported nothing yet."""
        here = self._working_directory
        imports = BotImports((here / file).parent, search_path(file, self._path, here), here)
        self.switch_to(imports)
        return imports

    def switch_to(self, imports: BotImports) -> None:
        if imports is self._current:
            return
        if self._current:
            self._put_away(self._current)
        sys.path = imports.path
        sys.path_importer_cache = imports.finders
        sys.modules.update(imports.modules)
        os.chdir(imports.working_directory)
        self._current = imports

    def _put_away(self, imports: BotImports) -> None:
        new = sys.modules.keys() - self._shared
        own = {name for name in new if name in imports.modules or self._is_own(name, imports)}
        self._shared |= new - own
        imports.modules = {name: sys.modules.pop(name) for name in own}
        imports.path = sys.path
        imports.working_directory = Path.cwd()

    def _is_own(self, name: str, imports: BotImports) -> bool:
        package = name.partition(".")[0]
        if package in self._shared:
            return False
        module = sys.modules.get(package)
        if not isinstance(module, ModuleType):  # A module may put any object in its own place.
            return True
        file = vars(module).get("__file__")
        places = [file] if file else vars(module).get("__path__", [])
        return any(not self._is_installed(Path(place), imports) for place in places)

    def _is_installed(self, place: Path, imports: BotImports) -> bool:
        # The nearest folder decides, since a virtual environment often lies beside a bot.
        for folder in place.parents:
            if folder == imports.folder:
                return False
            if folder in self._installed:
                return True
        return False
