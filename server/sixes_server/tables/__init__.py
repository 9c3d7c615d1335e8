"""One table. `tables.py` is its state, and the other modules each do one job with that.

Nothing here does I/O or reads a clock: a function is given the time, and fills the outbox.
"""
