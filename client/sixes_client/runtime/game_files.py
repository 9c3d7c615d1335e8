"""Saved games and results on disk. Every function here raises UserError."""

from pathlib import Path

from sixes_client.core import words
from sixes_client.runtime import files
from sixes_client.text.language import _
from sixes_client.user_error import UserError
from sixes_protocol import durable, saved_game
from sixes_protocol.audit import check_game
from sixes_protocol.errors import InvalidGameData


def save_file(stem: str, suffix: str, content: bytes) -> str:
    """Save in the current directory, never over another file. Return what to tell the player."""
    path = Path(stem + suffix)
    try:
        path = durable.write_new(path, content)
    except OSError as fault:
        raise files.cannot_write(path, fault) from None
    return _("Saved as {path}", path=path)


def save(game: saved_game.SavedGame) -> str:
    saved = save_file(saved_game.file_stem(game), ".json", saved_game.to_file(game))
    try:
        check_game(game)
    except InvalidGameData:
        return f"{saved}. {words.cheating()}"
    return saved


def load(path: Path) -> saved_game.SavedGame:
    """Read a saved game, and refuse it unless it passes its check."""
    try:
        with path.open("rb") as file:
            content = file.read(saved_game.LARGEST_FILE + 1)
        if is_export(content):
            raise UserError(_("{path} is an export. Give it to `sixes import`.", path=path))
        saved = saved_game.from_file(content)
    except OSError as fault:
        raise files.cannot_read(path, fault) from None
    except InvalidGameData as fault:
        raise UserError(
            _(
                "{path} is not a saved game ({cause}). Save it again from the lobby.",
                path=path,
                cause=fault,
            )
        ) from None
    try:
        check_game(saved)
    except InvalidGameData as fault:
        raise UserError(
            _(
                "{path} FAILS its check ({cause}). It was altered, or the server cheated.",
                path=path,
                cause=fault,
            )
        ) from None
    return saved


def is_export(content: bytes) -> bool:
    return b'"sixes-games"' in content[:100]
