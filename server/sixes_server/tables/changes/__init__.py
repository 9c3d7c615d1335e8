"""Everything that can happen to a table. The lobby runs each of these as one change."""
