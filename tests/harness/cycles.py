"""Finding the server's objects that only a full garbage collection would free."""

import gc
from contextlib import contextmanager


@contextmanager
def left_in_cycles():
    """Gives a set, which afterwards holds the names of their types."""
    found = set()
    gc.collect()
    gc.set_debug(gc.DEBUG_SAVEALL)
    try:
        yield found
        gc.collect()
        kinds = {type(each) for each in gc.garbage}
        found |= {kind.__name__ for kind in kinds if kind.__module__.startswith("sixes_server")}
    finally:
        gc.set_debug(0)
        gc.garbage.clear()
