"""Games on disk: saving one, loading one, and checking many for the home server to take in.

Whatever fails here raises UserError.
"""

import secrets
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from msgspec.structs import replace

from sixes_client.core import words
from sixes_client.core.effects import SaveFile
from sixes_client.runtime import files, home_server
from sixes_client.text.language import _
from sixes_client.user_error import UserError
from sixes_protocol import durable, exports, saved_game
from sixes_protocol.audit import check_game
from sixes_protocol.errors import InvalidGameData
from sixes_protocol.exports import Header
from sixes_protocol.saved_game import SavedGame, SavedPerson
from sixes_protocol.text import name_key, printable
from sixes_protocol.values import BOT_NAMES

_GAMES_A_FILE = 250  # The home server takes in a file at once, and any game there waits meanwhile.


def save_file(file: SaveFile) -> str:
    """Save in the current directory, never over another file. Return what to tell the player."""
    path = Path(file.stem + file.suffix)
    with files.writing(path):
        path = durable.write_new(path, file.content)
    return _("Saved as {path}", path=path)


def save(game: saved_game.SavedGame) -> str:
    saved = save_file(SaveFile(saved_game.file_stem(game), ".json", saved_game.to_file(game)))
    try:
        check_game(game)
    except InvalidGameData:
        return f"{saved}. {words.cheating()}"
    return saved


def load(path: Path) -> SavedGame:
    """Read a saved game, and refuse it unless it passes its check."""
    content = files.read_named(path, saved_game.LARGEST_FILE + 1)
    if is_export(content):
        raise UserError(_("{path} is an export. Give it to `sixes import`.", path=path))
    try:
        saved = saved_game.from_file(content)
    except InvalidGameData as fault:
        facts = {"path": path, "cause": fault}
        why = _("{path} is not a saved game ({cause}). Save it again from the lobby.", **facts)
        raise UserError(why) from None
    try:
        check_game(saved)
    except InvalidGameData as fault:
        facts = {"path": path, "cause": fault}
        why = _("{path} FAILS its check ({cause}). It was altered, or the server cheated.", **facts)
        raise UserError(why) from None
    return saved


def is_export(content: bytes) -> bool:
    return b'"sixes-games"' in content[:100]


def put_in_inbox(header: Header, games: list[SavedGame]) -> None:
    """Raises UserError."""
    inbox = files.private_directory(home_server.folder().path / exports.INBOX)
    path = inbox / f"{time.time_ns()}-{secrets.token_hex(4)}.jsonl"
    with files.writing(path):
        durable.write(path, exports.to_file(header, games))


class Importer:
    """Each file or game that will not do is named in `problems`, and the others still go in."""

    def __init__(self, own_name: str, whose: exports.Whose | None = None) -> None:
        self._own_name = own_name
        self._whose = whose
        self.problems: list[str] = []
        self.files: list[tuple[Path, Header, list[str]]] = []

    def open(self, path: Path) -> None:
        try:
            header, games = _split(files.read_named(path, exports.LARGEST_FILE + 1))
        except UserError as error:
            self.problems.append(str(error))
        except InvalidGameData as fault:
            why = _("{path} is not an export or a saved game ({cause}).", path=path, cause=fault)
            self.problems.append(printable(why))
        else:
            self.files.append((path, replace(header, whose=self._whose), games))
            if len(games) < header.games:
                counts = {"found": len(games), "games": header.games, "path": path}
                self.problems.append(
                    _("{path} is cut short: it has {found} games of {games}.", **counts)
                )

    def put_all(
        self, show: Callable[[int, int], None] = lambda done, total: None
    ) -> Iterator[None]:
        """Check the games and put them in the inbox, pausing after each batch. Raises UserError."""
        total = sum(len(games) for _path, _header, games in self.files)
        done = 0
        for path, header, games in self.files:
            for first in range(0, len(games), _GAMES_A_FILE):
                batch = []
                for number, text in enumerate(games[first : first + _GAMES_A_FILE], first + 1):
                    batch += self._checked(path, number, text)
                    done += 1
                    show(done, total)
                if batch:
                    put_in_inbox(header, batch)
                    yield

    def _checked(self, path: Path, number: int, text: str) -> list[SavedGame]:
        try:
            game = saved_game.read(text, SavedGame)
            check_game(game)
        except InvalidGameData as fault:
            where = {"path": path, "n": number, "cause": fault}
            self.problems.append(_("{path}: game {n} fails its check ({cause}).", **where))
            return []
        return [game if game.people else replace(game, people=self._people_in(game))]

    def _people_in(self, game: SavedGame) -> list[SavedPerson]:
        """Tell people from bots by their names, in a file that does not say."""
        return [
            SavedPerson(name, seat, "played" if game.finished else "left", you=is_own)
            for seat, name in enumerate(game.names)
            if (is_own := name_key(name) == name_key(self._own_name)) or name not in BOT_NAMES
        ]


def _split(file: bytes) -> tuple[Header, list[str]]:
    """Return an export's header and games. A saved game is as an export of one."""
    text = saved_game.as_text(file, exports.LARGEST_FILE)
    first, *games = text.strip().split("\n")
    if '"sixes-games"' in first:
        return saved_game.read(first, Header), [each for each in games if each.strip()]
    saved_game.from_file(file)
    return Header(), [text]
