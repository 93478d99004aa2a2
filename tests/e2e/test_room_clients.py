"""The room and its tables in the terminal, in plain mode and in the browser."""
import re

from browser import PHONE
from harness import wait_until
from tables import limits
from tournaments import QUICK, enter, organise
from wire import Client, pb

pytest_plugins = ["web_fixtures"]


def visit(terminal, server, name, *arguments):
    return terminal("--server", server.address, "--name", name, *arguments)


def person(server, name):
    client = Client(server.port, name, any_settings=True)
    client.ask("get_room", follow=True)
    return client


def test_terminals_chat_challenge_and_claim_against_an_idler(start_server, terminal):
    server = start_server(*limits(idle_ms=1500))
    ada, bo = visit(terminal, server, "ada"), visit(terminal, server, "bo")
    ada.see("2 here")
    ada.press("p").see("2 here ─")
    ada.press("t").type("Anybody?").see("ada: Anybody")
    bo.see("ada: Anybody")
    ada.press("Down", "Enter").see("Challenge bo")
    ada.press("1").see("Preset +Standard", "a challenge to bo")
    ada.press("Enter").see("kept for: bo")
    bo.see("ada challenges you", "15 rounds")
    bo.press("y").see("Round 1 of 15")
    ada.see("Round 1 of 15")
    ada.press("r").see("bo is not moving. Press c to claim the win. x aborts")
    ada.press("c").see("You win")
    bo.see("ada wins")


def test_a_terminal_removes_a_bot_and_starts_under_a_friends_help_page(server, terminal):
    ada = visit(terminal, server, "ada", "play", "sheep", "--seats", 5, "--vs", "grazer",
                "--set", "countdown_ms=59000")
    code = re.search(r"join (\w{6})", ada.see("grazer sits down", "Waiting for 3"))[1]
    bo = visit(terminal, server, "bo", "join", code)
    bo.see("Waiting for 2", "the map flock")
    bo.press("?").see("Help")
    ada.press("x").see("Remove a bot")
    ada.press("Enter").see("grazer gets up", "Waiting for 3")
    ada.press("s").see("Starts in")
    assert "Help" not in bo.see("Starts in", " 2 bo")


def test_the_menu_remembers_name_and_server_and_offers_the_match(server, terminal):
    first = terminal("--server", server.address)
    first.see(" at ")
    first.press("a", "n").type("Ada").see("Ada at ")
    code = person(server, "Bo").create("rps").match
    first.press("j").type(code).see("Round 1")
    first.press("C-c").ends(130)
    second = terminal()
    second.see("Ada at ", f"{code}. is not")
    second.press("y").see("Round 1")
    server.stop()
    terminal().see("Your last server", "playing on this computer")


def test_the_lobby_shows_the_open_table_and_chat_scrolls(server, terminal):
    ada, bo = visit(terminal, server, "ada"), person(server, "Bo")
    bo.create("rps", ["mine", "mine"])
    ada.see("playing")
    for _ in range(12):
        bo.create("rps", ["mine", "mine"])
    code = bo.create("rps", settings={"rounds": 7}).match
    ada.see(f"{code} +rps +waiting")
    for number in range(30):
        talker = person(server, f"P{number}")
        talker.send("chat", text=f"line {number}.")
        talker.expect("said", lambda said: said.name == talker.name)
    ada.see("line 29")
    ada.press("Tab").see("7 rounds. Not rated")
    assert "line 3." not in ada.press("p").see("line 29")
    ada.press("PPage", "PPage", "PPage", "PPage").see("line 3\\.", "12 more")


def test_plain_mode_challenges_aborts_and_plays_again(start_server, terminal):
    server = start_server(*limits(idle_ms=200))
    bo = person(server, "Bo")
    ada = visit(terminal, server, "ada", "--plain", "room")
    ada.see("ada, Bo")
    ada.type("say hello")
    assert bo.expect("said").text == "hello"
    ada.type("lock").see("Only the room's host")
    ada.type("challenge rps Bo").see("Waiting for Bo to come")
    code = bo.expect("room", lambda room: room.challenges).challenges[0].match
    bo.ask("join", match=code)
    ada.see("Round 1")
    bo.send("chat", match=code, text="hi")
    ada.see("<Bo> hi\nRound 1")
    ada.type("rock").see("Bo is not moving", "`abort`")
    ada.type("abort").see("The match was aborted", "`again`")
    ada.type("again")
    bo.expect("table", lambda table: table.rematch)
    assert [seat.name for seat in bo.create("rps", rematch_of=code).seats] == ["Bo", "ada"]
    ada.see("Bo, ada")


def test_the_room_announces_a_tournament_and_takes_its_visitor_back(start_server, start):
    server = start_server(*QUICK)
    ada = start("parlor", "--server", server.address, "--name", "ada", "room")
    ada.expect("Type: who")
    organiser, code = organise(server, "knockout", players=2)
    assert f"Type: join {code}" in ada.expect("holds a tournament")
    ada.type("join 222222")
    ada.expect("Type: who")
    bo = enter(server, code, "bo")
    ada.type(f"join {code}\npaper\nquit")
    bo.move(bo.due(), "rock")
    assert "Type: who" in ada.finish().split("ada wins the tournament")[1]


def test_a_phone_chats_accepts_a_challenge_and_claims(start_server, start_gateway, browser):
    server = start_server(*limits(idle_ms=300))
    bo = person(server, "Bo")
    bo.send("chat", text="hello")
    browser.come_in(start_gateway(server=server).url, "Ada", PHONE)
    browser.wait(".room .chat-log", "hello")
    browser.press(".guests button", "Bo")
    browser.press("dialog button", "Rock")
    browser.press(".presets button", "Quick")
    browser.press("dialog button.primary", "Challenge")
    browser.wait(".waiting h2", "Waiting for Bo")
    call = bo.expect("room", lambda room: room.challenges).challenges[0]
    assert "5 rounds" in call.text
    bo.send("table_action", match=call.match, kind="DECLINE")
    browser.wait(".waiting h2", "Bo declined")
    bo.ask("create", game="rps", seats=[{"mine": True}, {"challenge": "Ada"}])
    browser.press(".challenges a", "Accept")
    wait_until(lambda: "Your turn" in browser.driver.title)
    browser.press("[data-move=rock]")
    browser.press(".table-notice button", "Claim the win")
    browser.wait(".result h2", "You win")
    assert not browser.overflows_sideways()


def test_a_double_tap_seats_one_bot_and_the_creator_starts_early(server, gateway, browser):
    browser.come_in(gateway.url, "Ada", PHONE)
    code = browser.create("reverse", seats=4)
    browser.wait("[name=bot]")
    browser.run("const add = document.querySelector('.waiting form button');"
                "add.click(); add.click()")
    browser.press(".waiting button", "Remove")
    browser.wait(".waiting button", "Start alone")
    bo = person(server, "Bo")
    bo.ask("join", match=code)
    browser.press(".waiting button", "Start with these 2")
    table = bo.expect("table", lambda table: table.phase == pb.PLAYING)
    assert [seat.name for seat in table.seats] == ["Ada", "Bo"]
    browser.wait("[data-move]")
