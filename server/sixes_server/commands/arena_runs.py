"""The two things that `sixes-server arena` can run, and what it prints of each."""

import argparse
import json
import sys
from contextlib import closing
from dataclasses import asdict
from pathlib import Path

import msgspec

from sixes_protocol import durable, saved_game
from sixes_protocol.progress_bar import Progress
from sixes_protocol.rules import Rules
from sixes_protocol.standard_streams import print_bytes
from sixes_protocol.text import printable
from sixes_protocol.text_columns import in_columns
from sixes_server.arena import pool
from sixes_server.arena.contest import Score, around_the_table, score, seated
from sixes_server.arena.contestants import entry, league_entries, passed_over
from sixes_server.arena.league import League
from sixes_server.arena.pool import Failure, Match, Played, Terms
from sixes_server.command_errors import CommandError

_IN_WORDS = {2: "two", 3: "three", 4: "four", 5: "five"}
_GAMES_A_BATCH = 50
_NAME_CHARACTERS = 16


def one_against_the_rest(options: argparse.Namespace, rules: Rules) -> None:
    bot, *rivals = options.bots
    entries = [entry(name) for name in options.bots]
    terms = Terms(entries, rules, options.seed, options.move_seconds, is_league=False)
    played = _play_in_one_order(terms, options.games)
    found = score([game.shares[0] for game in played], rules.players)
    others = around_the_table(rivals, rules)
    if options.json:
        who = {"bot": bot, "rival": " ".join(rivals), "rivals": others}
        print_bytes(json.dumps({**who, "rules": msgspec.to_builtins(rules), **asdict(found)}))
    else:
        print_bytes(_in_a_sentence(bot, others, found))
    if options.save:
        _save(terms, played, options.save)


def _play_in_one_order(terms: Terms, games: int) -> list[Played]:
    line_up = 0, *around_the_table(range(1, len(terms.entries)), terms.rules)
    matches = [Match(number, line_up) for number in range(games)]
    batches = [matches[first : first + _GAMES_A_BATCH] for first in range(0, games, _GAMES_A_BATCH)]
    # A user's bot may learn from one game to the next, so it plays them all in one process.
    workers = 1 if any(each.file for each in terms.entries) else pool.cores()
    played: list[Played] = []
    with (
        closing(Progress()) as progress,
        closing(pool.outcomes(terms, batches, workers)) as results,
    ):
        for outcome in results:
            if isinstance(outcome, Failure):
                raise CommandError(outcome.why)
            played += outcome
            progress.show(len(played), games)
    return played


def league(options: argparse.Namespace, rules: Rules) -> None:
    entries = league_entries(options.bots)
    if len(entries) < 2:
        raise CommandError("A league takes two bots or more. Add a level, such as steady.")
    terms = Terms(entries, rules, options.seed, options.move_seconds, is_league=True)
    ranked = League(terms, options.games)
    with closing(Progress()) as progress:
        for path in passed_over(options.bots):
            progress.say(printable(f"Skipped {path}: a bot is a .py file in the folder itself."))
        ranked.play(
            progress.show, lambda it: progress.say(printable(f"Dropped {entries[it.bot].name}."))
        )
    failed = {entries[each.bot].name: each.why for each in ranked.failures}
    if options.json:
        answer = {
            "league": [{"bot": name, **asdict(found)} for name, found in ranked.ranking()],
            "failed": [{"bot": name, "why": why} for name, why in failed.items()],
            "rules": msgspec.to_builtins(rules),
        }
        print_bytes(json.dumps(answer))
    else:
        print_bytes(_league_table(ranked.ranking(), failed, rules))
    if not ranked.played:
        raise CommandError("Every bot was dropped, so there is nothing to rank.")
    if options.save:
        _save(terms, ranked.played, options.save)


def _league_table(ranking: list[tuple[str, Score]], failed: dict[str, str], rules: Rules) -> str:
    rows = [
        {
            "place": place,
            "bot": name,
            "games": found.games,
            "won": f"{found.win_share:.1%}",
            "95% interval": f"{found.ci95[0]:.1%} to {found.ci95[1]:.1%}",
        }
        for place, (name, found) in enumerate(ranking, 1)
    ]
    lines = [in_columns(rows), f"An equal share is {100 / rules.players:.3g}%."] if rows else []
    if 0 < len(rows) < rules.players:
        lines.append(f"There are {rules.players} seats, so a bot also played against itself.")
    lines += [printable(f"Dropped: {why}") for why in failed.values()]
    return "\n".join(lines)


def _save(terms: Terms, played: list[Played], path: Path) -> None:
    game = next(each for each in played if each.saved)
    assert game.saved is not None
    bots = [terms.entries[index] for index in seated(game.match.line_up, game.match.number)]
    names = [printable(Path(each.name).stem)[:_NAME_CHARACTERS] for each in bots]
    names = [
        f"{name} {seat + 1}" if names.count(name) > 1 else name for seat, name in enumerate(names)
    ]
    saved = msgspec.structs.replace(saved_game.from_file(game.saved.encode()), names=names)
    try:
        written = durable.write_new(path, saved_game.to_file(saved))
    except OSError as fault:
        raise CommandError(f"Cannot write {path}: {fault.strerror}. Check --save.") from None
    if written != path:
        print(printable(f"{path} was made meanwhile. Saved as {written}."), file=sys.stderr)


def _in_a_sentence(bot: str, rivals: list[str], found: Score) -> str:
    if len(set(rivals)) == 1:
        against = f"{_IN_WORDS[len(rivals)]} {rivals[0]}"
    else:
        against = f"{', '.join(rivals[:-1])} and {rivals[-1]}"
    least, most = found.ci95
    return (
        f"{bot} won {found.win_share:.1%} of {found.games} games against {against} (95% interval"
        f" {least:.1%} to {most:.1%}; an equal share is {100 / (len(rivals) + 1):.3g}%)."
    )
