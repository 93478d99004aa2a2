"""Who is here, lobby chat, challenges, and what a host can do."""
import pytest

from tables import pair, refused
from wire import Client, Refused

KEY = "the host's key"


@pytest.fixture
def hosted(start_server, monkeypatch):
    monkeypatch.setenv("PARLOR_HOST_KEY", KEY)
    server = start_server()
    host = Client(server.port, "Host")
    assert host.ask("host_action", kind="PROVE", text=KEY).hosting
    return server, host


def guests(server, *names):
    clients = [Client(server.port, name, token=name.encode() * 16) for name in names]
    for client in clients:
        client.ask("get_room", follow=True)
    return clients


def names(room):
    return [person.name for person in room.people]


def challenge(challenger, name):
    return challenger.ask("create", game="rps", seats=[{"mine": True}, {"challenge": name}]).match


def test_the_list_follows_who_comes_and_goes(server):
    bo, ada = guests(server, "Bo", "Ada")
    bo.expect("room", lambda room: names(room) == ["Ada", "Bo"])
    ada.close()
    bo.expect("room", lambda room: names(room) == ["Bo"])


def test_lobby_chat_reaches_all_but_those_who_ignore_it(server):
    ada, bo, cy = guests(server, "Ada", "Bo", "Cy")
    assert cy.ask("ignore", name="ada").ignored == ["Ada"]
    ada.send("chat", text="hello")
    assert bo.expect("said").text == "hello"
    challenge(ada, "Cy")
    bo.send("chat", text="hi")
    assert cy.expect("said").text == "hi"
    room = cy.ask("get_room")
    assert [line.text for line in room.chat] == ["hi"] and not room.challenges
    room = cy.ask("ignore", name="Ada", undo=True)
    assert [line.text for line in room.chat] == ["hello", "hi"] and room.challenges


def test_a_challenge_is_for_one_person_who_may_decline(server):
    ada, bo, cy = guests(server, "Ada", "Bo", "Cy")
    code = challenge(ada, "bo")
    call = bo.expect("room", lambda room: room.challenges).challenges[0]
    assert call.match == code and "Ada challenges you" in call.text and "100 rounds" in call.text
    with refused("MATCH_FULL"):
        cy.ask("join", match=code)
    with refused("NO_SUCH_MATCH"):
        cy.ask("join")
    bo.send("table_action", match=code, kind="DECLINE")
    ada.expect("table", lambda table: table.note == "Bo declined.")
    bo.ask("join", match=challenge(ada, "Bo"))
    assert bo.due() and ada.ask("get_room").unfinished
    with refused("BAD_REQUEST", "Nobody else called 'Dee'"):
        challenge(ada, "Dee")


def test_nobody_is_host_without_proof(server):
    [ada] = guests(server, "Ada")
    for kind in "PROVE", "LOCK":
        with refused("DENIED"):
            ada.ask("host_action", kind=kind)


def test_the_host_mutes_and_removes_one_guest_of_an_address(hosted):
    server, host = hosted
    ada, bo = guests(server, "Ada", "Bo")
    bo.ask("join", match=ada.create("rps").match)
    with refused("DENIED"):
        ada.ask("host_action", kind="PROVE", text="a guess")
    host.ask("host_action", kind="MUTE", text="Ada")
    with refused("DENIED", "muted"):
        ada.ask("chat", text="boo")
    host.ask("host_action", kind="REMOVE", text="Ada")
    assert [outcome.rank for outcome in bo.expect("result").outcomes] == [2, 1]
    with refused("SHUT_OUT", "removed", closing=True):
        guests(server, "Ada")
    assert names(bo.ask("get_room")) == ["Bo", "Host"]


def test_a_locked_room_admits_only_those_who_were_in(hosted):
    server, host = hosted
    [ada] = guests(server, "Ada")
    host.ask("host_action", kind="RENAME", text="Friday")
    room = host.ask("host_action", kind="LOCK")
    assert (room.name, room.locked) == ("Friday", True)
    ada.close()
    guests(server, "Ada")
    with refused("SHUT_OUT", "locked", closing=True):
        guests(server, "Bo")
    host.ask("host_action", kind="UNLOCK")
    guests(server, "Bo")


def test_the_host_ends_a_match_and_then_the_evening(hosted):
    server, host = hosted
    ada, _, code = pair(server)
    host.ask("host_action", kind="END_MATCH", text=code.lower())
    result = ada.expect("result")
    assert result.text.verdict == "The host ended the match."
    assert [outcome.rank for outcome in result.outcomes] == [1, 1]
    server.stop()
    with pytest.raises(Refused, match="evening is over"):
        ada.expect("room")


def test_the_servers_owner_appoints_a_host(start_server, start, tmp_path):
    store = tmp_path / "room.db"
    [ada] = guests(start_server(store=store), "Ada")
    assert "Ada" in start("parlor-server", "room", "--store", store).finish()
    start("parlor-server", "room", "host", "ada", "--store", store).finish()
    ada.expect("room", lambda room: room.hosting)


def test_a_removed_guest_leaves_a_tournament(hosted):
    server, host = hosted
    [ada] = guests(server, "Ada")
    code = host.ask("create_tournament", games=[{"game": "rps"}], format="swiss").tournament
    entered = len(ada.ask("enter_tournament", tournament=code).standings)
    host.ask("host_action", kind="REMOVE", text="Ada")
    assert len(host.ask("get_tournament", tournament=code).standings) == entered - 1
