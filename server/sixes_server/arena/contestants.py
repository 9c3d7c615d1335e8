"""The bots that a command line names (levels, files, folders of files), and loading them."""

import os
import sys
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType
from typing import Any

from sixes_protocol.bot_script import BotError, compile_bot, search_path
from sixes_server.bots.levels import LEVELS, Bot
from sixes_server.command_errors import CommandError


@dataclass(frozen=True)
class Entry:
    name: str
    file: Path | None  # A level has none.

    def load(self) -> Bot:
        """Run the bot's file. Raises BotError."""
        if self.file is None:
            return LEVELS[self.name.lower()]
        try:
            source = self.file.read_bytes()
        except OSError as fault:
            why = f"Cannot read {self.file}: {fault.strerror}. Check the file's name."
            raise BotError(why) from None
        choose = compile_bot(source, self.file)
        return lambda view, rng: choose(view)


def entry(typed: str) -> Entry:
    """Find the level or the file that a word names. Raises CommandError."""
    if typed.lower() in LEVELS:
        return Entry(typed, None)
    if not Path(typed).is_file():
        raise CommandError(f"Cannot read {typed}: there is no such file. Check the file's name.")
    return Entry(typed, Path(typed))


def is_folder(typed: str) -> bool:
    return typed.lower() not in LEVELS and Path(typed).is_dir()


def league_entries(words: list[str]) -> list[Entry]:
    """Return each bot once, under a name that no other has. Raises CommandError."""
    found: dict[Path | str, Entry] = {}
    for word in words:
        for each in _in_folder(Path(word)) if is_folder(word) else [entry(word)]:
            found.setdefault(each.file.resolve() if each.file else each.name.lower(), each)
    uses = Counter(each.name for each in found.values())
    return [
        Entry(str(each.file), each.file) if each.file and uses[each.name] > 1 else each
        for each in found.values()
    ]


def passed_over(words: list[str]) -> list[Path]:
    """Return what lies in these folders and may have been meant as a bot, but is not taken."""
    return [
        path
        for folder in map(Path, filter(is_folder, words))
        for path in sorted([*folder.glob("*.py.*"), *folder.glob("*/*.py")])
        if not any(part.startswith(("_", ".")) for part in path.relative_to(folder).parts)
    ]


def _in_folder(folder: Path) -> list[Entry]:
    """Return the bots in a folder.

    A file whose name begins with `_` or `.` is taken for a helper.
    """
    try:
        files = sorted(path for path in folder.iterdir() if path.suffix.lower() == ".py")
    except OSError as fault:
        raise CommandError(f"Cannot read {folder}: {fault.strerror}.") from None
    bots = [Entry(path.name, path) for path in files if not path.name.startswith(("_", "."))]
    if not bots:
        raise CommandError(f"{folder} holds no bot. Each is a file whose name ends in .py.")
    return bots


@dataclass
class BotImports:
    """All that decides what an `import` in one bot's code finds."""

    folder: Path
    path: list[str]
    working_directory: Path
    finders: dict[str, Any] = field(default_factory=dict)
    modules: dict[str, ModuleType] = field(default_factory=dict)


class Importer:
    """Puts one bot's imports in place at a time. A process has one of these.

    Python keeps one module of each name, so two bots that each have a `_h.py` would both run the
    first. Installed libraries are still shared, since many cannot be loaded twice.
    """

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
