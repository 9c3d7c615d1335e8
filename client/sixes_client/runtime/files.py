"""Where the client keeps things, and how: owner-only, whole or not at all, and versioned."""

import errno
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec
import platformdirs

from sixes_client.text.language import _
from sixes_client.user_error import UserError
from sixes_protocol import durable

VERSION = 1

_Kept = TypeVar("_Kept")
_Version = Annotated[int, msgspec.Meta(ge=1)]


def data_path() -> Path:
    return _own_folder(platformdirs.user_data_path)


def settings_path() -> Path:
    return _own_folder(platformdirs.user_config_path) / "settings.json"


def _own_folder(usual: Callable[..., Path]) -> Path:
    try:
        # Older releases of platformdirs leave the `~` in, and do not raise.
        return usual("sixes", appauthor=False).expanduser()
    except RuntimeError:
        raise UserError(
            _("This user has no home directory. Set HOME to a folder for Sixes' files.")
        ) from None


def path_as_typed(typed: str) -> Path:
    """Read a path that was typed, or dragged into a terminal, which quotes it or its spaces."""
    return Path(os.path.expanduser(typed.strip().strip("'\"").replace("\\ ", " ")))  # noqa: PTH111


def private_directory(path: Path) -> Path:
    """Make a directory that only its owner can read. Raises UserError."""
    with writing(path):
        durable.make_folder(path)
        if not os.access(path, os.R_OK | os.X_OK):  # Otherwise each look inside would raise.
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    return path


def write(path: Path, content: object) -> None:
    """Write a file whole or not at all, and return once it is on disk. Raises UserError."""
    private_directory(Path(os.path.realpath(path)).parent)  # A link may lead to another folder.
    with writing(path):
        durable.write(path, msgspec.json.format(msgspec.json.encode(content)) + b"\n")


def read(path: Path, kind: type[_Kept]) -> _Kept | None:
    """Read a file, or return None if there is none.

    Raises UserError if it is damaged, or from a newer Sixes.
    """
    try:
        fields = msgspec.json.decode(path.read_text("utf-8-sig"), type=dict[str, Any])
        if msgspec.convert(fields.get("version", VERSION), _Version) == VERSION:
            return msgspec.convert(fields, kind)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as fault:
        facts = {"path": path, "cause": fault.strerror}
        why = _("Cannot read {path} ({cause}). Check its permissions.", **facts)
        raise UserError(why) from None
    except UnicodeError:
        raise UserError(_("{path} is not UTF-8 text. Save it again as UTF-8.", path=path)) from None
    except (ValueError, RecursionError):
        raise UserError(_("{path} cannot be read. Mend it or delete it.", path=path)) from None
    raise UserError(_("{path} was written by a newer Sixes. Upgrade this one.", path=path))


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turn a fault into a UserError that names the file, the cause and the way out."""
    try:
        yield
    except OSError as fault:
        raise cannot_write(path, fault) from None


def cannot_write(path: Path, fault: OSError) -> UserError:
    facts = {"path": path, "cause": fault.strerror}
    return UserError(_("Cannot write {path} ({cause}). Check free space and permissions.", **facts))


def read_named(path: Path, most: int = -1) -> bytes:
    """Read a file that the user has named, or its first bytes. Raises UserError."""
    try:
        with path.open("rb") as file:
            return file.read(most)
    except OSError as fault:
        facts = {"path": path, "cause": fault.strerror}
        why = _("Cannot read {path} ({cause}). Check the file's name.", **facts)
        raise UserError(why) from None
