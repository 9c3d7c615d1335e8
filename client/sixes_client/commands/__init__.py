"""One module for each command of `sixes`, with its `add_flags` and its `run`."""
