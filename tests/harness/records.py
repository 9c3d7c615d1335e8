"""Finished games, and the standings that they make."""

from tests.harness.memory import play


def finished(server, people=2, **options):
    guests = server.table(people, **{"rules": {"chips": 3}, **options})
    play(guests)
    return guests


def standings(guest, group="with_people"):
    return {each.pop("name"): each for each in guest.send("standings")[0][group]}
