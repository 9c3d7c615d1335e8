"""One user's machine in memory: a home server, and the client's own ways of filling it."""

import os
from pathlib import Path

from sixes_client.core import effects, reports
from sixes_client.core.results import own_games
from sixes_client.core.state import jobs
from sixes_client.runtime import home_server, inbox
from sixes_protocol import events, exports, requests
from sixes_protocol.framing import frame, read_event, with_fields
from sixes_server.home.preparing import prepare
from tests.harness.memory import Server, new_database
from tests.harness.people import Person


def run(guest, steps):
    """Run a job's steps against a guest's server."""
    try:
        request = next(steps)
        while True:
            answers = guest.write(with_fields(frame(request), id=1))
            request = steps.send(read_event(next(each for each in answers if "re" in each)))
    except StopIteration as ended:
        return ended.value


class Laptop:
    def __init__(self, folder: Path, login="user", seed=0):
        self.folder, self.copied = folder, {}
        self.use()
        prepare(database := new_database(), home_server.folder().path)
        self.home = Server(seed, database, request_rate=10**6, request_burst=10**6)
        self.home.game_server.inbox = home_server.folder().path / exports.INBOX
        self.window = self.home.guest(login, no_resume=True)

    def use(self):
        """Have the client keep its files on this machine. The tests' own set-up undoes it."""
        os.environ["XDG_DATA_HOME"] = os.environ["WIN_PD_OVERRIDE_LOCAL_APPDATA"] = str(self.folder)

    def visit(self, server, name, destination):
        """Join someone else's server, and copy its games home."""

        def keep(copies):
            self.use()
            inbox.put(exports.Header(whose="copy"), copies.games)

        person = Person(server, name, destination)
        person.runtime.handle(effects.KeepCopies, keep)
        person.do(reports.Copied(self.copied.setdefault(server, set())))
        return person

    def take_in(self, is_named=False):
        return self.ask(requests.TakeIn(is_named), events.TakenIn)

    def ask(self, request, kind=events.Done):
        return run(self.window, jobs.ask(request, kind))

    def do(self, steps):
        self.take_in()
        return run(self.window, steps)

    def export(self, path):
        file, _games = self.do(own_games.export(self.take_in(), lambda *progress: None))
        path.write_bytes(file)
        return path

    def import_(self, *paths, whose=None):
        """Return what was taken in, and the problems."""
        self.take_in()
        self.use()
        importer = inbox.Importer(self.window.name, whose)
        for path in paths:
            importer.open(path)
        list(importer.put_all())
        return self.take_in(), importer.problems

    def games(self):
        return self.do(own_games.listed())

    def stats(self):
        return self.do(own_games.stats())

    def standings(self):
        found = self.do(jobs.ask(requests.Standings(), events.Standings))
        return {each.name: (each.games, each.wins, each.chips) for each in found.with_people}
