"""Looking at everything that a database holds."""


def dump(database):
    """Return its layout and every row, as lines of text."""
    tables = database.execute("SELECT name, sql FROM sqlite_master WHERE type = 'table'").fetchall()
    lines = []
    for name, sql in tables:
        lines += [sql, *map(repr, database.execute(f"SELECT * FROM {name}"))]
    return lines
