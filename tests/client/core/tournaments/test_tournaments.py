"""More people than one table holds."""

from sixes_client.commands import bot
from sixes_client.commands.launch import Launch
from sixes_client.core import intents
from sixes_client.core.scenes import MENU, Grid
from sixes_protocol import requests
from sixes_protocol.rules import Rules
from tests.harness.people import Person, play_out

NAMES = "Bo", "Carmen", "Dani", "Eli"
BEFORE_ENTERING = ["Play in it", "Game controls", "Copy the invitation"]


def tournament(server, games=2, names=NAMES, **looks):
    """An organiser who does not play, and entrants for two tables of three."""
    create = requests.CreateTournament(
        Rules(players=3, rounds=1), games=games, pace=0, turn_seconds=0
    )
    ana = Person(server, "Ana", create, **looks)
    destination = intents.JoinServer(None, ana.session.code.lower())
    return ana, *(Person(server, name, destination, **looks) for name in names)


def by_table(people):
    codes = sorted({each.view.code for each in people})
    return [[each for each in people if each.view.code == code] for code in codes]


def standings(person):
    return next(it for it in reversed(person.scene.page.lines) if isinstance(it, Grid))


def test_from_the_lobby_to_the_podium(server):
    ana = Person(server)
    ana.choose("Play with friends", "New tournament", "Games to play")
    ana.press("2", "enter")
    ana.choose("Length", "1 round")
    ana.choose("Open the tournament")
    assert ana.labels == BEFORE_ENTERING
    ana.choose("Play in it")
    bo = Person(server, "Bo")
    bo.choose(f"Tournament {ana.scene.page.code}")
    assert "Waiting for Ana to start." in bo.sees()
    assert "2 have entered: Ana and Bo." in bo.sees()
    bo.do(MENU)
    bo.choose("Settings")
    ana.choose("Start game 1")
    assert (bo.scene.front, bo.view.phase) == (None, "playing")
    assert bo.scene.bells
    play_out(ana, bo)
    assert "Game 1 of 2 is over." in bo.reads()
    assert not {"Rematch", "Ready", "Start game 2"} & set(bo.labels)
    ana.press("n")
    play_out(ana, bo)
    podium, grid = bo.scene.page.podium, standings(bo)
    assert [each.score.split()[0] for each in podium.finishers] == [row[1] for row in grid.rows]
    assert "2 players, 2 games." in bo.sees()
    bo.choose("The last game")
    assert "Review" in bo.labels
    bo.press("escape", "l")
    assert bo.scene.page.id == "lobby"
    assert not (ana.session.auditor.caught or bo.session.auditor.caught)


def test_whoever_finishes_early_sees_the_standings_watches_another_table_and_comes_back(server):
    ana, *entrants = tournament(server)
    ana.choose("Start game 1")
    early, late = by_table(entrants)
    play_out(*early)
    first = early[0]
    assert "1 table is playing" in first.reads()
    first.choose("Figures")
    assert standings(first).rows[standings(first).you][3] == "1"
    first.press("escape")
    first.press("w")
    assert (first.view.code, first.view.seat) == (late[0].view.code, None)
    assert first.scene.table.score.title == "Standings"
    first.do(MENU)
    first.choose("Leave", "Leave the table")
    assert first.scene.page.code == ana.session.code
    play_out(*late)
    ana.choose("Start game 2")
    assert first.view.seat is not None


async def test_a_latecomer_plays_from_the_next_game_and_after_the_last_can_only_watch(server):
    ana, *entrants = tournament(server, plain=True)
    ana.pick("Start game 1")
    destination = intents.JoinServer(None, ana.session.code)
    fe = Person(server, "Fe", destination, plain=True)
    assert "2 tables are playing. You play from the next game." in fe.said
    assert "The server says" not in fe.said
    assert "Entered: Fe" in ana.said
    play_out(*entrants)
    assert all("Game 1 of 2 is over." in each.said for each in (fe, *entrants))
    assert not any(f"{it.name}: Points 0, Chips 0, Games 0" in it.said for it in entrants)
    ana.pick("Start game 2")
    assert "Your hand:" in fe.said
    gil = Person(server, "Gil", destination, plain=True)
    assert "too late to enter" in gil.said
    play_out(fe, *entrants)
    assert "Place 1: " in gil.said.rpartition("Tournament")[2]


def test_a_television_follows_a_table_into_a_tournament_and_through_a_restart(server):
    ana = Person(server, destination=requests.Create(Rules(players=3, rounds=1), pace=0))
    code = ana.view.code
    television = Person.television(server, code)
    guests = [Person(server, name, requests.Join(code)) for name in NAMES[:3]]
    ana.choose("Play a tournament", "Games to play")
    ana.press("1", "enter")
    ana.choose("Open the tournament")
    assert (television.scene.page.code, television.labels, television.scene.status_message) == (
        code,
        [],
        "",
    )
    assert "4 have entered" in television.sees()
    ana.choose("Start game 1")
    server.crash()
    for each in (ana, *guests, television):
        each.drop()
        each.connect()
    assert all(each.name in television.sees() for each in (ana, *guests))
    play_out(ana, *guests)
    podium = television.scene.page.podium
    assert [it.name for it in podium.finishers] == [
        it.name for it in ana.scene.page.podium.finishers
    ]
    for each in (ana, *guests):
        each.choose("Leave")
    television.wait(60)
    assert television.scene.page.podium == podium


def test_leaving_and_being_removed_both_lead_to_the_lobby(server):
    ana, bo, carmen, dani, _eli = tournament(server)
    code = ana.session.code
    bo.do(MENU)
    bo.choose("Leave", "Leave the tournament")
    ana.do(MENU)
    ana.choose("Game controls", "Remove someone from the tournament", "Carmen", "Remove Carmen")
    assert "has removed you" in carmen.sees()
    assert bo.scene.page.id == carmen.scene.page.id == "lobby"
    bo.wait(2)
    bo.choose(f"Tournament {code}")
    ana.choose("Start game 1")
    assert bo.view.tournament == code
    dani.do(MENU)
    dani.choose("Leave")
    assert "score nothing for this game" in dani.reads()
    dani.choose("Leave the table")
    assert dani.scene.page.id == "lobby"


def test_the_organiser_can_end_it_early(server):
    ana, *entrants = tournament(server)
    ana.choose("Start game 1")
    ana.do(MENU)
    ana.choose("Game controls", "End the tournament now", "End the tournament now")
    for each in (ana, *entrants):
        assert "ended before a game was finished" in each.sees()


def test_without_its_organiser_the_time_to_the_next_game_counts_down(server):
    ana, bo, *_others = tournament(server)
    ana.drop()
    bo.wait(server.settings.organiser_seconds - 5)
    assert "Ana, who organises, is offline. The next game starts by itself in 5 s." in bo.reads()
    bo.wait(5)
    assert bo.view.phase == "playing"


def test_an_invitation_to_a_tournament_takes_someone_from_their_table(server):
    (ana,) = tournament(server, names=())
    bo = Person(server, "Bo", requests.Create())
    ana.do(MENU)
    ana.choose("People and invitations", "Invite someone on this server", "Invite Bo")
    bo.do(MENU)
    bo.choose(f"Go to {ana.session.code}")
    assert (bo.view, bo.scene.page.code) == (None, ana.session.code)


def test_a_large_field_shows_its_top_and_the_player_and_the_rest_on_request(server):
    ana, zoe = tournament(server, names=["Zoe"])
    for number in range(30):
        server.guest(f"P{number:02}").send("enter", tournament=ana.session.code)
    ana.choose("Start game 1")
    ana.choose("Watch a table")
    assert len(ana.labels) == 11
    for each in ana.session.tournament.snapshot.standings:
        ana.send(requests.StandIn(each.name))
    ana.wait(10)
    zoe.do(MENU)
    zoe.choose("Tournament")
    grid = standings(zoe)
    assert (len(grid.rows), grid.rows[grid.you][0]) == (11, "1  Zoe")
    zoe.choose("All the standings")
    assert len(standings(zoe).rows) == 31


def test_a_host_who_comes_back_resumes_the_tournament_or_gives_it_up(server):
    ana, bo, *_others = tournament(server)
    code = ana.session.code
    ana.drop()
    back = Person(server, "Ana", intents.Host(requests.Create(), resume=True))
    assert back.scene.page.code == code
    back.drop()
    afresh = Person(server, "Ana", intents.Host(requests.Create()))
    assert (afresh.scene.page.id, afresh.session.tournament) == ("waiting room", None)
    assert "ended before" in bo.sees()


def test_a_script_stays_for_every_game(server, capsys):
    ana, bo, hal = tournament(server, names=["Bo", "Hal"], plain=True)
    script = bot._Bot(Launch({}, hal.runtime, hal.can, None), lambda view: view.playable[0])
    hal.runtime.on_change = script._act
    for game in (1, 2):
        assert not hal.state.exit
        ana.choose(f"Start game {game}")
        play_out(bo)
    assert hal.state.exit.status == 0
    assert {row[3] for row in standings(ana).rows} == {"2"}
    assert capsys.readouterr().out.count("the game, with") == 2


def test_a_script_that_waits_for_a_game_stays_through_a_notice_and_goes_if_removed(server):
    ana, hal = tournament(server, names=["Hal"], plain=True)
    hal.state.profile.script = True
    hal.runtime.on_change = bot._Bot(Launch({}, hal.runtime, hal.can, None), None)._act
    server.notify("saving_again", "")
    hal.wait(0)
    assert not hal.state.exit
    ana.do(MENU)
    ana.choose("Game controls", "Remove someone from the tournament", "Hal", "Remove Hal")
    removed = "The organiser has removed you from the tournament."
    assert (hal.state.exit.status, hal.state.exit.farewell) == (1, removed)


def test_an_organiser_who_comes_back_by_the_code_is_not_thereby_entered(server):
    ana, bo = tournament(server, names=["Bo"])
    code = ana.session.code
    ana.drop()
    again = Person(server, "Ana", intents.JoinServer(None, code))
    assert (again.scene.page.code, again.labels) == (code, BEFORE_ENTERING)
    assert "1 has entered: Bo." in bo.sees()
