"""The bots that are named on a command line: levels, files, and folders of files."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from sixes_protocol.bot_script import BotError, compile_bot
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
