"""Reading the settings: flags beat `SIXES_*` variables, which beat the file."""

import argparse
import json
import re
import secrets
import tomllib
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from difflib import get_close_matches
from functools import partial
from getpass import getpass
from pathlib import Path
from typing import Any, get_args

import msgspec
import platformdirs

from sixes_protocol.standard_streams import is_terminal
from sixes_protocol.text import printable
from sixes_server.command_errors import CommandError
from sixes_server.settings import Days, PausedDays, PortOrOff, Settings

FIELDS = {field.name: field for field in msgspec.structs.fields(Settings)}
_TRUTH = {"true": True, "yes": True, "on": True, "1": True}
_TRUTH |= {"false": False, "no": False, "off": False, "0": False}
_PATHS = ("data_dir", "authorized_keys")
_IN_HELP = (
    "host", "port", "ssh", "ssh_port", "web_port", "announce", "data_dir", "password", "log_format",
    "public_name",
)  # fmt: skip
_PLACEHOLDERS = {
    "host": "ADDRESS",
    "data_dir": "DIR",
    "log_format": "FORMAT",
    "public_name": "NAME",
}
_QUOTES = ("Pi", "Pf")  # These are Unicode's categories of opening and closing quotes.
_LARGEST_FILE = 1024 * 1024
# A file that was saved from `config` has this in place of the password. It is no text, so it can
# never be taken for the password itself.
_WITHHELD = True


def default_file() -> Path | None:
    return _in_home(platformdirs.user_config_path, "server.toml")


def data_dir(settings: Settings) -> Path:
    if settings.data_dir:
        return expanded(settings.data_dir)
    if usual := _in_home(platformdirs.user_data_path, "server"):
        return usual
    raise CommandError("This user has no home directory. Set HOME, or give --data-dir.")


def _in_home(folder: Callable[..., Path], name: str) -> Path | None:
    try:
        return folder("sixes", appauthor=False).expanduser() / name
    except RuntimeError:
        return None


def expanded(path: str) -> Path:
    try:
        return Path(path).expanduser()
    except RuntimeError:
        raise CommandError(f"{path} is in no known home directory. Write it in full.") from None


def add_flags(parser: argparse.ArgumentParser) -> None:
    """Add a flag for every setting. One that is not given leaves no trace in the namespace."""
    absent = argparse.SUPPRESS
    parser.add_argument("--config", metavar="FILE", default=absent, help="a TOML file of settings")
    for name, field in FIELDS.items():
        kind, meta = get_args(field.type)
        meaning = meta.description + (f" (default {field.default})" if field.default else "")
        options: dict[str, Any] = {
            "default": absent,
            "help": meaning if name in _IN_HELP else absent,
        }
        if name == "password":
            options["help"] = "like --ask-password, but this machine's other users can see it"
        if kind is bool:
            options["action"] = argparse.BooleanOptionalAction
        else:
            options["type"] = partial(_from_flag, name)
            options["metavar"] = _PLACEHOLDERS.get(name, "TEXT" if kind is str else "N")
        parser.add_argument(_flag(name), **options)


def load(
    flags: Mapping[str, Any], environment: Mapping[str, str], *, to_serve: bool = False
) -> Settings:
    """Read the settings from flags, variables and the file.

    Raises a CommandError that names the wrong key or value, and where it stands.
    """
    named = flags.get("config") or environment.get("SIXES_CONFIG")
    path = expanded(named) if named else default_file()
    values = dict(_from_file(path, optional=not named)) if path else {}
    for name in FIELDS:
        if text := environment.get(variable := f"SIXES_{name.upper()}"):
            values[name] = _value(name, text, variable)
        if name in flags:
            values[name] = flags[name]
    if values.get("password") is _WITHHELD:
        if to_serve:
            raise CommandError(
                f"{path} says that there is a password, but not what it is. Put it there, as in"
                ' password = "text", or start the server with --ask-password or SIXES_PASSWORD.'
            )
        values["password"] = secrets.token_urlsafe()  # Other commands need only that there is one.
    try:
        return Settings(**values)
    except ValueError as fault:
        raise CommandError(str(fault)) from None


def ask_password() -> str:
    """Have the password typed, so that it is in no process list or shell history."""
    if not is_terminal(0):
        raise CommandError(
            "--ask-password needs a terminal. Set password in the settings file, or SIXES_PASSWORD."
        )
    try:
        password = getpass("Password for players: ")
        again = password and getpass("The same again: ")
    except EOFError:
        password = again = ""
    except UnicodeError:
        raise CommandError(
            "The password must be UTF-8 text. Type it in a UTF-8 terminal."
        ) from None
    if not password:
        raise CommandError("No password was typed. Run this again.")
    if again != password:
        raise CommandError("The two passwords differ. Run this again.")
    _check_text("password", password, "The password")
    return password


def password_in(path: Path) -> str:
    """Return the password that a settings file holds, if it is one and holds any."""
    with suppress(CommandError):
        found = dict(_from_file(path, optional=True)).get("password") if path.is_file() else ""
        return found if isinstance(found, str) else ""
    return ""


def as_toml(settings: Settings, shown_password: str = "") -> str:
    lines = ["# Settings of sixes-server. Flags beat SIXES_* variables, which beat this file."]
    for name, field in FIELDS.items():
        meaning = get_args(field.type)[1].description
        setting = shown_password if name == "password" else getattr(settings, name)
        value = json.dumps(setting, ensure_ascii=False).replace("\x7f", "\\u007f")
        if name == "password" and settings.password and not shown_password:
            value = "true  # It is set, and not shown. To keep it here, put it in quotes."
        # TOML has no null.
        line = f"# {name} is not set." if setting is None else f"{name} = {value}"
        lines += ["", f"# {meaning[0].upper()}{meaning[1:]}.", line]
    return "\n".join(lines)


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _from_flag(name: str, text: str) -> Any:
    try:
        return _value(name, text, "it")
    except CommandError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _from_file(path: Path, *, optional: bool) -> Iterator[tuple[str, Any]]:
    seen: dict[str, str] = {}
    for key, value in _read_toml(path, optional=optional).items():
        name = key.strip().lower().replace("-", "_")
        if isinstance(value, dict):
            raise CommandError(f"{path} has a section [{printable(key)}]. Remove that line.")
        if name not in FIELDS:
            near = get_close_matches(name, FIELDS, n=1)
            advice = f"Did you mean {near[0]}?" if near else "`sixes-server config` lists them."
            raise CommandError(f"{path}: there is no setting {printable(key)}. {advice}")
        if seen.setdefault(name, key) != key:
            raise CommandError(f"{path} sets {name} twice, as {seen[name]} and {key}. Remove one.")
        if not (name == "password" and value is _WITHHELD):
            value = _value(name, value, f"{path}: {name}")
        if name in _PATHS and value:  # Beside the file, wherever the server is started from.
            value = str(path.absolute().parent / expanded(value))
        yield name, value


def _read_toml(path: Path, *, optional: bool) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            saved = file.read(_LARGEST_FILE + 1)
    except OSError as fault:
        if optional and isinstance(fault, FileNotFoundError | NotADirectoryError):
            return {}
        # To serve without it could be to serve without its password.
        advice = "Check its permissions, or name another file with --config."
        advice = advice if isinstance(fault, PermissionError) else "Check --config."
        raise CommandError(f"Cannot read {path}: {fault.strerror}. {advice}") from None
    if len(saved) > _LARGEST_FILE:
        raise CommandError(f"{path} is too large to be a settings file. Check --config.")
    try:
        text = saved.decode("utf-8-sig")
        return tomllib.loads(text)
    except UnicodeError:
        raise CommandError(f"{path} is not UTF-8 text. Save it again as UTF-8.") from None
    except (ValueError, RecursionError) as fault:
        raise CommandError(f"{path} is not valid TOML: {fault}. {_advice(text, fault)}") from None


def _advice(text: str, fault: Exception) -> str:
    """Word processors and web pages put in characters that look right, and are not."""
    place = re.search(r"line (\d+), column (\d+)", str(fault))
    line = text.split("\n")[int(place[1]) - 1] if place else text.rstrip("\n").rpartition("\n")[2]
    stopped_at = line[int(place[2]) - 1 :][:1] if place else ""
    # A string that ends in a curly quote is only found wanting at the end of its line.
    suspects = stopped_at or "".join(each for each in line if unicodedata.category(each) in _QUOTES)
    for character in suspects:
        if not character.isascii():
            name = unicodedata.name(character, "character").lower()
            plain = "Type it again in a plain text editor, and put text in straight quotes."
            return f"That line has the {name} (U+{ord(character):04X}). {plain}"
    if "\\" in line:
        return "Put text that has a backslash in single quotes."
    return 'Lines look like port = 6606 or password = "text".'


def _value(name: str, given: object, where: str) -> Any:
    annotated = FIELDS[name].type
    kind, meta = get_args(annotated)
    value = given
    if isinstance(given, str):
        _check_text(name, given, where)
    if isinstance(given, str) and kind is not str:
        value = given.strip().lower()
        value = _TRUTH.get(value, value) if kind is bool else value
    try:
        return msgspec.convert(value, annotated, strict=False)
    except msgspec.ValidationError:
        shown = "" if name == "password" else f", not {printable(str(given))[:40]}"
        raise CommandError(f"{where} must be {_wanted(kind, meta)}{shown}.") from None


def _check_text(name: str, given: str, where: str) -> None:
    if "\0" in given:
        raise CommandError(f"{where} must not hold a null character.")
    if name not in _PATHS:  # A file's name may be any bytes.
        try:
            given.encode()
        except UnicodeError:
            advice = "Type it in a UTF-8 terminal, or keep to ASCII."
            raise CommandError(f"{where} must be UTF-8 text. {advice}") from None


def _wanted(kind: Any, meta: msgspec.Meta) -> str:
    if kind in (Days, PausedDays):
        kind, meta = get_args(get_args(kind)[0])
    if kind in (int, float):
        number = "a whole number" if kind is int else "a number"
        if meta.le is None:
            return f"{number}, {meta.ge} or more"
        return f"{number} from {meta.ge} to {meta.le:.0f}"
    named = {bool: "true or false", str: "text in quotes", PortOrOff: "0 to 65535, or off"}
    return named.get(kind) or " or ".join(get_args(kind))
