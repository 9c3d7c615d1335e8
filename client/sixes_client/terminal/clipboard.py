"""Copying text through the terminal, which works over SSH too. Some terminals ignore it."""

from base64 import b64encode


def copy_sequence(text: str) -> str:
    """Return the OSC 52 sequence that puts a text on the clipboard."""
    return f"\x1b]52;c;{b64encode(text.encode()).decode()}\a"
