"""The server's password, as a command is given it. Every function here raises UserError."""

import os
from contextlib import suppress
from getpass import getpass

from sixes_client.commands.flags import Options
from sixes_client.text.language import _
from sixes_client.user_error import UserError


def password(options: Options, *, is_new: bool) -> str | None:
    """Return the password, if there is one. A new one that is typed is asked for twice."""
    try:
        if "ask_password" in options:
            text = _typed(twice=is_new)
        else:
            text = options.get("password") or os.environ.get("SIXES_PASSWORD", "")
        text.encode()
    except UnicodeError:
        raise UserError(_("The password is not UTF-8 text. Type it in a UTF-8 terminal.")) from None
    return text or None


def _typed(*, twice: bool) -> str:
    if not os.isatty(0):
        raise UserError(_("--ask-password needs a terminal. Set SIXES_PASSWORD instead."))
    text = _ask(_("Password"))
    if twice and _ask(_("The same again")) != text:
        raise UserError(_("The two passwords differ. Run this again."))
    return text


def _ask(question: str) -> str:
    with suppress(EOFError):
        if text := getpass(f"{question}: "):
            return text
    raise UserError(_("No password was typed. Run this again."))
