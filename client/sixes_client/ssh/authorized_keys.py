"""The file of `--authorized-keys`, in OpenSSH's format. A bad line shuts out only its own key."""

import re
from collections.abc import Callable
from pathlib import Path

import asyncssh

from sixes_client.ssh.asyncssh_internals import KEY_OPTIONS, AuthorizedKey
from sixes_protocol.text import clean

_FROM = re.compile(r'(?i)(?:^|,)from="?([^"\s]*)')
_ADDRESS_PATTERN = re.compile(r"[\d.*?/]+|[^!]*:.*")


class AuthorizedKeys:
    def __init__(self, path: Path, log: Callable[[str], None]) -> None:
        """Read the file. Raises ValueError, with a sentence, if it would let nobody in."""
        self._path = path
        self._log = log
        self._content: str | None = None
        self._entries: list[AuthorizedKey] = []
        self._reload()

    def allow(self, key: asyncssh.SSHKey, address: str) -> bool:
        """Return whether a key may come in.

        The file is read each time, so the administrator can add a friend without a restart.
        """
        try:
            self._reload()
        except ValueError as fault:
            self._log(str(fault))
            return False
        return any(
            each.key == key and each.match_options(address, address, None) for each in self._entries
        )

    def _reload(self) -> None:
        try:
            # A key's comment may be in any encoding.
            content = self._path.read_text("utf-8-sig", errors="replace")
        except OSError as fault:
            raise ValueError(
                f"cannot read {self._path}: {fault.strerror}. Check --authorized-keys."
            ) from None
        if content != self._content:
            self._content, self._entries = content, self._usable_entries(content)
        if not self._entries:
            raise ValueError(
                f"{self._path} is not a list of public keys. Put one on each line, in UTF-8."
            )

    def _usable_entries(self, content: str) -> list[AuthorizedKey]:
        entries = []
        for number, line in enumerate(content.split("\n"), start=1):
            line = clean(line)  # A key that came by chat or mail brings odd spaces with it.
            if line and not line.startswith("#"):
                try:
                    entries.append(_entry(line))
                except ValueError as fault:
                    self._log(f"skipped line {number} of {self._path}: {fault}.")
        return entries


def _entry(line: str) -> AuthorizedKey:
    """Read one line of the file. Raises ValueError with the cause."""
    try:
        # asyncssh takes only ASCII, even in the comment.
        entry = AuthorizedKey(line.encode("ascii", "backslashreplace").decode())
    except asyncssh.KeyImportError:
        raise ValueError("it is not a whole public key, as a .pub file holds it") from None
    if entry.key is None or "cert-authority" in entry.options:
        raise ValueError("certificates are not taken here; list each friend's own key")
    # asyncssh would let the key in, without the restriction that was meant.
    if unknown := sorted(entry.options.keys() - KEY_OPTIONS):
        raise ValueError(f"there is no option {unknown[0][:20]!r}")
    for patterns in _FROM.findall(line) if "from" in entry.options else []:
        if not any(map(_ADDRESS_PATTERN.fullmatch, patterns.split(","))):
            raise ValueError("from= needs an address, since host names are not looked up")
    return entry
