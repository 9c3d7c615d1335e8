"""Tournaments. `tournament.py` is one's state, and `tournaments.py` keeps them all.

They are built on the lobby's tables, which know nothing of them but a code. Nothing here does I/O
or reads a clock.
"""
