"""The full screen's menu and lobby, and meeting other people."""
import re

from harness import run
from wire import Client


def visit(terminal, server, name, *arguments):
    screen = terminal("--server", server.address, "--name", name, *arguments)
    screen.see(f"{name} at ")
    return screen


def test_a_newcomer_plays_with_the_third_key(terminal):
    screen = terminal()
    screen.see("1 +Rock, paper, scissors", "Enter play")
    screen.press("Enter", "Enter").see("Round 1 of 100", "casual")
    screen.press("r").see("Round 2 of 100")
    screen.press("?").see("Rock beats scissors", "autopilot on or off")
    screen.press("Space", "q", "y").see("Lobby")
    screen.press("h").see("rps .*resigned")
    screen.press("Enter").see("replay", r"step \d of \d")
    screen.press("q", "q", "q").ends()


def test_friends_meet_in_the_lobby_chat_and_play_again(terminal, server):
    ada, bo, cy = (visit(terminal, server, name) for name in ("ada", "bo", "cy"))
    bo.see("No public match")
    ada.press("n").see("Rounds +15")
    ada.click("Rounds").see("rounds in a match", "Enter OK")
    ada.type("0").see("1 to 1,?000,?000")
    ada.press("C-u").type("1").see("Rounds +1 ")
    code = re.search(r"join (\w{6})", ada.press("s").see("Waiting for 1 more player"))[1]

    bo.see(f"{code} +rps +waiting +ada, 1 open seat")
    bo.press("Tab", "Enter").see("Round 1 of 1")
    cy.see(f"{code} +rps +playing +ada, bo")
    cy.click(code).see(f"watching {code}")
    bo.press("t").type("Good luck")
    ada.see("bo: Good luck", "bo is choosing")
    bo.press("s")
    cy.see("bo has chosen")
    ada.see("bo has chosen")
    ada.press("r").see("You win!")
    cy.see("ada wins")
    bo.see("Game over")
    bo.press("n").see("Waiting for 1 more player", "ada +awaited")
    ada.see("A rematch is offered")
    ada.press("n")
    bo.see("ada is choosing")


def test_resigning_and_leaving_are_called_what_they_are(terminal, server):
    bo = Client(server.port, "bo")
    code = bo.create("sheep", ["mine", "open", "open"], {"tick_ms": 0, "ticks": 1}).match
    ada, cy = (visit(terminal, server, name, "join", code) for name in ("ada", "cy"))
    ada.see("Tick 0")
    ada.press("q", "y").ends()
    ada = visit(terminal, server, "ada", "join", code)
    ada.see("You resigned. The others play on")
    cy.see("ada resigned")
    cy.press("Space")
    bo.move(bo.due(), "stay")
    cy.see("Game over")
    bo.send("leave", match=code)
    bo.settle()
    ada.see("Game over")
    ada.press("n")
    assert "lost the" not in cy.see("bo has left the table")


def test_a_private_match_is_joined_by_code_and_filled_with_bots(terminal, server):
    ada = visit(terminal, server, "ada", "play", "reverse", "--seats", 4, "--private")
    code = re.search(r"join (\w{6})", ada.see("Waiting for 3 more", "private, 9 numbers"))[1]
    bo = visit(terminal, server, "bo")
    bo.see("No public match")
    bo.press("j").type("nosuch").see("(?i)no match")
    bo.press("j").type(code.lower()).see("Waiting for 2 more")
    ada.press("b").click("Your own bot").type("absent.py").see("could not play.*absent.py")
    ada.press("f").click("greedy")
    bo.see("Moves: 0", "3 greedy", "4 greedy")


def test_a_watcher_who_comes_late_sees_the_moves_so_far(terminal, server):
    players = Client(server.port, "Ada")
    code = players.create("pigtail", ["mine", "mine"], {}).match
    for _ in range(5):
        players.move(players.due(), "draw")
    players.due()
    shown = terminal("--server", server.address, "watch", code).see("Deck 47", "(?s)(draws.*){5}")
    assert shown.count("draws") == 5


def test_passwords_are_asked_for_and_a_name_is_registered(terminal, start_server, tmp_path):
    (tmp_path / "room").write_text("open sesame\n")
    server = start_server("--password-file", tmp_path / "room", store=tmp_path / "store")
    screen = terminal("--server", server.address, "--name", "ada")
    screen.see("The room's password")
    screen.type("wrong").see("(?i)wrong|not right|incorrect")
    assert "sesame" not in screen.press("-l", "open sesame").see(r"\*{11}")
    screen.press("Enter").see("ada at ")
    screen.press("a", "r").type("my secret").type("my secret").see("ada is registered")
    screen.press("r").see("No ratings yet")
    screen.press("q", "a", "n").type("bo").see("bo at ")

    (tmp_path / "ada").write_text("my secret\n")
    run("parlor", "--server", server.address, "--name", "ada", "--account-file", tmp_path / "ada",
        "history")
    other = terminal("--plain", "--server", server.address, "--name", "ada", "--password-file",
                     tmp_path / "room", "history", XDG_STATE_HOME=tmp_path / "another computer")
    other.see("The password for ada")
    assert "my secret" not in other.type("my secret").ends()


def test_the_menu_goes_to_a_typed_address(terminal, server):
    screen = terminal("--name", "ada")
    screen.see("this computer alone")
    screen.press("g").type(server.address).see("ada at ", "No public match")


def test_a_final_is_shown_heat_by_heat(terminal, tmp_path):
    run("parlor-arena", "run", "sheep", "voter", "grazer", "random", "--games", 1, "--set",
        "ticks=8", "--out", tmp_path / "out")
    screen = terminal("final", tmp_path / "out", "--heats", 2, "--pace", 99, program="parlor-arena")
    screen.see("Heat 1 of 2", "Press Space to start", "voter")
    screen.press("Space").see(r"Tick \d of 8", "grazer")
    screen.see("Heat 2 of 2", r"\d\. voter +\d", "Press Space to start")
    screen.press("Space").see("wins the final|share the win", "Podium")
    screen.press("q").ends()


def test_a_final_is_told_line_by_line_where_the_screen_cannot_be_filled(terminal, tmp_path):
    run("parlor-arena", "run", "rps", "random", "sequential", "--games", 1, "--set", "rounds=2",
        "--out", tmp_path / "out")
    screen = terminal("final", tmp_path / "out", "--pace", 20, program="parlor-arena", TERM="dumb",
                      size=(80, 60))
    screen.see("Heat 1 of 1", "Type go")
    assert re.search("Result: (?s:.*)(wins the final|share the win)", screen.type("go").ends())
