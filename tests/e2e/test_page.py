"""The gateway's page in a browser, by mouse, keys and touch."""
import functools
import http.server
import threading

import pytest

from arena_tools import arena
from browser import DESKTOP, PHONE, PROJECTOR
from harness import wait_until
from wire import Client

pytest_plugins = ["web_fixtures"]
both_sizes = pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=["desktop", "phone"])
MARKUP = "<img src=x onerror=a()>"


def choose(browser, move, key):
    """By touch on a phone, and otherwise by a key."""
    if browser.is_phone:
        browser.press(f"[data-move='{move}']")
    else:
        browser.keys(key)


@both_sizes
def test_a_browser_a_terminal_and_a_bot_share_a_sheep_map(tmp_path, server, gateway, start,
                                                          browser, size):
    (tmp_path / "lanes.txt").write_text("S***\nS**.\nS*..\n")
    browser.come_in(gateway.url, "Ada", size)
    browser.press("[data-game=sheep]")
    browser.fill(map="", seats=3, ticks=3, tick_ms=0, countdown_ms=0)
    browser.driver.find_element("name", "map_file").send_keys(str(tmp_path / "lanes.txt"))
    browser.press("dialog button", "Create")
    terminal = start("parlor", "--server", server.address, "--name", "Bo", "join",
                     browser.wait(".invitation .code"))
    browser.wait(".people", "Bo")
    browser.add_bot("grazer")
    for tick in range(3):
        browser.wait(".clock", f"Tick {tick} of")
        assert not browser.overflows_sideways()
        terminal.type("left")
        choose(browser, "right", "d")
    browser.wait(".result h2")
    told = dict(zip(browser.texts(".result li bdi"), browser.texts(".result li small")))
    assert told["Ada"] == "3 tufts and 10 for surviving" and told["Bo"].startswith("0 tufts")
    assert not told["grazer"].startswith("0 tufts")
    assert "Ada" in terminal.finish()


def test_a_paced_game_made_on_the_page_begins_with_a_countdown(gateway, browser):
    browser.come_in(gateway.url, "Ada", DESKTOP)
    browser.press("[data-game=sheep]")
    assert browser.driver.find_element("name", "countdown_ms").get_attribute("value") == "3000"
    browser.fill(seats=1, countdown_ms=59000)
    browser.press("dialog button", "Create")
    browser.wait(".countdown", "5")


def test_a_swipe_steers_a_paced_sheep_for_as_long_as_it_holds(server, gateway, browser):
    code = Client(server.port, "Host").create("sheep", ["open"], {
        "map": "S*****\n", "tick_ms": 150, "ticks": 10000, "regrow": 0}).match
    browser.come_in(f"{gateway.url}#join/{code}", "Ada", PHONE)
    browser.swipe(".field", 60, 0)
    browser.wait(".clock", "0 tufts left")
    assert browser.texts(".score b") == ["5"]


@both_sizes
def test_a_game_of_rps_with_a_reload_and_a_rematch(gateway, browser, size):
    browser.come_in(gateway.url, "Ada", size)
    code = browser.create("rps", rounds=3)
    browser.add_bot("sequential")
    for played, move in enumerate(["paper", "rock", "scissors"]):
        if played == 1:
            browser.wait(".verdict", "You win the round")
            browser.driver.refresh()
        if played == 2:  # as after a closed tab
            browser.wait(".caption", "2 of 3")
            token = browser.token()
            browser.run("sessionStorage.removeItem('visitor')")
            browser.open(gateway.url + "icon.svg", size)
            wait_until(lambda: not gateway.call(f"/api/visitor?visitor={token}")["streaming"])
            browser.open(gateway.url, size)
            browser.press(".matches a", "Return")
        browser.wait(".caption", f"{played} of 3")
        assert not browser.overflows_sideways()
        choose(browser, move, move[0])
    browser.wait(".result h2", "You win")
    assert browser.texts(".points") == ["3", "0"]
    browser.driver.refresh()
    browser.press("button", "Play again")
    browser.wait(".caption", "0 of 3")
    assert browser.wait(".match-bar .code") != code


@both_sizes
def test_a_game_of_pigtail(server, gateway, browser, size):
    bo = Client(server.port, "Bo")
    code = bo.create("pigtail", ["open", "mine"], seed="1").match
    browser.come_in(gateway.url, "Ada", size)
    browser.set_linger(0)
    browser.press(f"[data-match='{code}'] a", "Join")
    browser.press("[data-move=draw]")
    browser.wait("aside small:not([hidden])", "chose the seed")
    card, played = None, []
    while (state := bo.expect("state", lambda each: each.legal or not each.waiting)).legal:
        bo.move(state, "draw")
        played += [state.view.pigtail.last.card] * (not state.view.pigtail.last.drawn)
        deck, cards = sum(state.view.pigtail.deck) - 1, state.view.pigtail.their_cards
        if not deck:
            break
        browser.wait(".heap", f"Deck: {deck}")
        if cards and not card:
            card = [each for each in cards if each[0] == cards[0][0]][-1]
            browser.press(f"[data-move={card}]")
        else:
            choose(browser, "draw", " ")
    browser.wait(".result h2")
    outcomes = sorted(bo.expect("result").outcomes, key=lambda each: each.rank)
    assert played == [card]
    assert browser.texts(".result li bdi") == [each.name for each in outcomes]
    assert not browser.overflows_sideways()


@both_sizes
def test_a_game_of_reverse_and_its_replay(gateway, browser, size):
    browser.come_in(gateway.url, "Ada", size)
    browser.create("reverse", list="3,4,1,2")
    for move, shown in (("2", "3412"), ("4", "4312"), ("2", "2134")):
        browser.wait(".bars", shown)
        choose(browser, move, move)
    assert browser.wait(".result li small") == "3 moves, the fewest possible"
    browser.press("button", "Replay")
    browser.wait("output", "/ 3")
    browser.keys("\ue011")  # Home
    browser.wait(".bars", "3412")
    browser.press("[aria-label='Step forward']")
    browser.wait(".bars", "4312")
    browser.press("button", "Review")
    browser.wait(".review", "Ada: ")
    assert not browser.overflows_sideways()


def test_a_link_to_a_finished_match_replays_it_as_the_winner_saw_it(server, gateway, browser):
    ada = Client(server.port, "Ada")
    code = ada.create("reverse", ["mine", "mine"], {"list": "2,3,1"}).match
    ada.play(lambda state: [["1", "2", "3"], ["2", "3"]][state.seat][state.turn - 1])
    browser.open(f"{gateway.url}#watch/{code}")
    browser.wait("output", "/ 3")
    browser.keys("\ue010")  # End
    browser.wait(".bars", "123")
    browser.keys("\ue011\ue014")  # Home, and one step
    browser.wait(".bars", "321")


def test_a_game_with_no_drawing_can_still_be_played(gateway, browser):
    browser.come_in(gateway.url, "Ada")
    browser.run("const real = createStage; window.createStage = (_, move) => real('new', move)")
    browser.create("reverse", list="3,2,1")
    browser.wait(".plain dd", "3 2 1")
    browser.press(".plain [data-move='3']")
    assert browser.wait(".result li small") == "1 move, the fewest possible"


def test_a_phone_that_slept_keeps_its_seat_and_catches_up(server, gateway, browser):
    bo = Client(server.port, "Bo")
    code = bo.create("pigtail", ["mine", "open"]).match
    browser.come_in(gateway.url, "Ada", PHONE)
    browser.run("const Real = EventSource;"
                "window.EventSource = function(url) { return window.stream = new Real(url); };"
                "const now = Date.now; window.Date.now = () => now() + (window.slept ?? 0);"
                "window.wake = () => { window.slept = (window.slept ?? 0) + 60000;"
                "  document.dispatchEvent(new Event('visibilitychange')); }; wake();")
    wait_until(lambda: browser.run("return window.stream?.readyState === 1"), "a new stream")
    browser.join(f" {code[:3]}-{code[3:]} ".lower())
    browser.wait(".heap", "Deck: 52")
    browser.run("stream.close()")  # it dies, and the page is not told
    bo.move(bo.due(), "draw")
    bo.settle()
    browser.run("wake()")
    browser.press("[data-move=draw]")
    assert sum(bo.due().view.pigtail.deck) == 50


def test_names_and_chat_stay_text(start_server, start_gateway, browser):
    server = start_server("--name", MARKUP)
    bo = Client(server.port, MARKUP)
    code = bo.create("rps", ["mine", "open"], {"rounds": 1}).match
    browser.come_in(start_gateway(server=server).url, "<script>a()</script>")
    browser.wait(".matches", MARKUP)
    browser.wait("header", MARKUP)
    browser.press(".matches a", "Join")
    browser.wait(".name-tag", MARKUP)
    bo.send("chat", match=code, text=MARKUP)
    browser.press("[name=chat]")
    browser.keys("<b>rps</b>\n")  # and its letters are no moves
    assert bo.expect("said", lambda said: said.name != MARKUP).text == "<b>rps</b>"
    browser.wait(".chat-log", f"{MARKUP} {MARKUP}")
    browser.wait(".chat-log", "<script>a()</script> <b>rps</b>")
    bo.move(bo.due(), "rock")
    browser.press("[data-move=scissors]")
    browser.wait(".result h2", f"{MARKUP} wins")
    assert browser.texts("img[src=x], body script") == []


def test_the_door_asks_for_a_rooms_password_and_for_a_free_name(tmp_path, start_server,
                                                                start_gateway, browser):
    (tmp_path / "password").write_text("sesame")
    gateway = start_gateway(server=start_server("--password-file", tmp_path / "password"))
    gateway.enter("Ada", password="sesame")
    browser.open(gateway.url)
    for fields, answer in (({"name": "Ada"}, "has a password"), ({"password": "sesame"}, "taken"),
                           ({"name": "Bo"}, "Start a match")):
        browser.fill(**fields)
        browser.press("button", "Come in")
        browser.wait("main", answer)


def test_a_page_from_another_origin_can_do_nothing(tmp_path, gateway, browser):
    ada = gateway.enter("Ada")
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as other:
        threading.Thread(target=other.serve_forever, args=[0.05], daemon=True).start()
        browser.open(f"http://127.0.0.1:{other.server_port}/")
        other.shutdown()
    # Even with her token, which it has no way to learn.
    seen = browser.run("""
        const [url, visitor] = arguments, body = '{"name":"Eve"}';
        const read = (path, options) => fetch(`${url}api/${path}?visitor=${visitor}`, options)
            .then(response => response.text(), () => "");
        const json = {method: "POST", body, headers: {"Content-Type": "application/json"}};
        const frame = document.body.appendChild(document.createElement("iframe"));
        return Promise.all([
            new Promise(done => Object.assign(frame, {src: url, onload: () => done("")})),
            ...["enter", "exit"].flatMap(path =>
                [read(path, json), read(path, {...json, mode: "no-cors"})]),
            ...["about", "events"].flatMap(path => [read(path), read(path, {mode: "no-cors"})])]);
        """, gateway.url, ada.token)
    assert set(seen) == {""}
    ada.send(get_lobby={})
    assert ada.next("lobby")["players"] == 1
    browser.need_chromium("tell of a refused frame")
    assert any("frame-ancestors" in error for error in browser.script_errors())


def test_the_projector_follows_the_room_and_then_a_live_final(tmp_path, server, gateway, start,
                                                              browser):
    browser.open(f"{gateway.url}#projector", PROJECTOR)
    browser.wait(".address", gateway.address)
    ada = Client(server.port, "Ada")
    code = ada.create("rps", ["mine", "open"]).match
    browser.wait(".invitation .code", code)
    bo = Client(server.port, "Bo")
    bo.ask("join", match=code)
    browser.wait(".rps .name-tag", "Bo")

    arena("run", "sheep", "voter", "grazer", "--games", 1, "--set", "ticks=30", "--out", tmp_path)
    final = start("parlor-arena", "final", tmp_path, "--server", server.address, "--heats", 1,
                  "--pace", 100)
    browser.wait(".sheep .name-tag", "voter")
    browser.wait("h1", "Heat 1 of 1")
    browser.wait("h1", final.expect(" win"))
    browser.wait(".podium", "grazer")
