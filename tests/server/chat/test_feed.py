"""Lines that are said once, and notifications, on the raw wire."""


def kinds(answers):
    return [each["type"] for each in answers]


def test_a_line_sent_again_after_a_restart_is_accepted_and_heard_once(server):
    ana, bo = server.table(2)
    line = {"key": "k", "text": "hola", "table": ana.view.code.lower()}
    assert kinds(ana.send("say", **line)) == ["chat", "accepted"]
    server.crash()
    bo.connect()
    assert ana.connect().send("say", **line) == [{"type": "accepted", "key": "k"}]
    assert [
        each["text"] for each in bo.heard if each["type"] == "chat" and "earlier" not in each
    ] == ["hola"]


def test_one_players_key_does_not_silence_another(server):
    ana, bo = server.guest("Ana"), server.guest("Bo")
    for each in (ana, bo):
        each.send("say", key="k", text=each.name)
    assert ana.last("lobby_chat")["text"] == "Bo"


def test_a_line_is_never_heard_in_a_room_that_it_was_not_meant_for(server):
    ana, bo = server.table(2, start=False)
    cy, code = server.guest("Cy"), ana.view.code
    assert ana.refused("say", key="1", text="for the lobby") == "not_now"
    ana.send("leave")
    assert ana.refused("say", key="2", text="for the table", table=code) == "not_now"
    assert bo.count("chat") == cy.count("lobby_chat") == 0


def test_an_announcement_is_a_notice_for_a_client_that_does_not_catch_up(server):
    plain, catching_up = server.guest("Ana"), server.guest("Bo", catch_up=True)
    server.admin("say", "supper")
    assert plain.last("notice") == {"type": "notice", "code": "announcement", "message": "supper"}
    assert (catching_up.last("news")["text"], catching_up.count("notice")) == ("supper", 0)


def test_a_person_hears_what_was_said_at_their_table_while_they_were_offline(server):
    ana, bo = server.table(2)
    bo.drop()
    ana.send("chat", text="where is Bo?")
    missed = bo.connect(catch_up=True).last("chat")
    assert (missed["text"], missed.get("earlier")) == ("where is Bo?", None)
