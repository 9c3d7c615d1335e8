"""The codes of tables and tournaments, and the codes that move a player to another device."""

# Consonants only, so no code spells a word; none that can pass for a digit or for each other.
CODE_LETTERS = "CDFHJKMNPRTVWXY"
TRANSFER_CODE_LETTERS = 8


def plain_code(typed: str) -> str:
    """Return a code as the server writes it, however it was typed."""
    return "".join(typed.split()).replace("-", "").upper()


def is_transfer_code(typed: str) -> bool:
    """Return whether some text has the form of a transfer code, which no real name has."""
    code = plain_code(typed)
    letters = set(code)
    return len(code) == TRANSFER_CODE_LETTERS and len(letters) > 1 and letters <= set(CODE_LETTERS)
