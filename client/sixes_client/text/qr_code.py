"""A link as a QR code, for any front end to draw."""

from functools import lru_cache


@lru_cache(maxsize=256)
def modules(link: str, border: int) -> tuple[tuple[bool, ...], ...]:
    """Return a QR code row by row, true where it is dark.

    The border is in modules, and the standard's is 4.
    """
    import segno  # Most runs show no code.

    # Choosing the best of the eight masks takes eight times as long, and holds up a whole gateway.
    code = segno.make_qr(link, error="L", mask=2)
    return tuple(tuple(map(bool, row)) for row in code.matrix_iter(border=border))
