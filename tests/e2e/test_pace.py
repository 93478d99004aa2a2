"""Headings that the server keeps, also on a slow network, and races at each racer's own pace."""
from types import SimpleNamespace
from urllib.parse import urlsplit

from browser import DESKTOP
from relay import SlowRelay
from tables import pair, refused
from wire import Client, frame

pytest_plugins = ["web_fixtures"]
LANE = {"map": "S" + "." * 9 + "\n", "tick_ms": 200, "ticks": 10000}


def press_right(browser, *events):
    """All in one script, so that a busy machine cannot stretch a tap into a hold."""
    browser.run("""for (const type of arguments[0]) document.body.dispatchEvent(
        new KeyboardEvent(type, {key: "ArrowRight", bubbles: true}))""", events)


class Lane:
    """A match with one open seat, and a spectator who notes where the sheep is on each tick."""

    def __init__(self, server):
        self.watcher = Client(server.port, "Host")
        self.code = self.watcher.create("sheep", ["open"], LANE, watch=True).match

    def column(self):
        return self.watcher.expect("state").view.sheep.sheep[0].x

    def path_from(self, column, ticks):
        while (first := self.column()) == column:
            pass
        return [first] + [self.column() for _ in range(ticks - 1)]

    def assert_one_step(self):
        assert self.path_from(0, 5) == [1] * 5

    def assert_walks_without_a_halt(self):
        # A hold begins as a tap, so only from the next step on is there a heading.
        while self.column() < 4:
            pass
        assert self.path_from(4, 5) == [5, 6, 7, 8, 9]


def test_the_terminal_taps_and_holds_on_a_slow_network(server, terminal):
    lane = Lane(server)
    with SlowRelay(server) as relay:
        screen = terminal("--server", relay.address, "--name", "Ada", "join", lane.code)
        screen.see("Tick")
        screen.press("Right")
        lane.assert_one_step()
        screen.press("Right", "Right", "Right").see("Going right")
        lane.assert_walks_without_a_halt()


def test_plain_mode_steps_and_keeps_going_on_a_slow_network(server, start):
    lane = Lane(server)
    with SlowRelay(server) as relay:
        plain = start("parlor", "--server", relay.address, "--name", "Ada", "join", lane.code)
        plain.type("right")
        lane.assert_one_step()
        plain.type("Go right")
        lane.assert_walks_without_a_halt()


def test_the_page_taps_and_holds_on_a_slow_network(server, gateway, browser):
    lane = Lane(server)
    with SlowRelay(SimpleNamespace(port=urlsplit(gateway.url).port)) as relay:
        browser.come_in(f"http://{relay.address}/#join/{lane.code}", "Ada", DESKTOP)
        browser.wait(".clock", "Tick")
        press_right(browser, "keydown", "keyup")
        lane.assert_one_step()
        press_right(browser, "keydown")
        lane.assert_walks_without_a_halt()


def test_a_press_that_is_stopped_at_once_still_makes_its_step(server):
    lane, ada = Lane(server), Client(server.port, "Ada")
    ada.ask("join", match=lane.code)
    ada.socket.sendall(b"".join(frame("steer", match=lane.code, move=move)
                                for move in ("right", "stay")))
    lane.assert_one_step()


def test_steering_is_refused_where_it_makes_no_sense(server):
    ada, bo, code = pair(server, "sheep")
    with refused("ILLEGAL_MOVE", "up, down"):
        ada.ask("steer", match=code, move="north")
    with refused("NOT_YOUR_SEAT"):
        bo.ask("steer", match=code, seat=0, move="up")
    with refused("BAD_REQUEST", "no ticks"):
        ada.ask("steer", match=ada.create("reverse").match, move="2")


def test_people_get_their_own_defaults_and_bots_the_courses(server):
    def table(bot):
        client = Client(server.port, f"Bot {bot}", bot=bot, any_settings=True)
        settings = client.create("sheep", ["mine"] * 12).settings
        return {each.key: each.value for each in settings}, client.due().view.sheep

    settings, view = table(bot=False)
    assert settings["map_name"] == "flock" and view.regrow > 0 and view.respawn > 0
    assert len({(sheep.x, sheep.y) for sheep in view.sheep}) == 12
    settings, view = table(bot=True)
    assert (settings["map_name"], view.regrow, view.respawn) == ("meadow", 0, 0)
    assert len({(sheep.x, sheep.y) for sheep in view.sheep}) == 4


def test_the_first_release_is_told_no_setting_that_it_would_refuse(server):
    first_keys = ["map", "map_name", "ticks", "tick_ms", "countdown_ms", "move_ms", "bank_ms"]
    assert [each.key for each in Client(server.port, "Ada").create("sheep").settings] == first_keys
    bot = Client(server.port, "Bot", bot=True, any_settings=True)
    code = bot.create("sheep", settings={"ticks": 1}).match
    bot.play(lambda state: "stay")
    assert [each.key for each in bot.record(code).settings] == first_keys


def test_a_racer_finishes_while_a_bot_thinks_and_a_restart_loses_nothing(tmp_path, start_server):
    server = start_server(store=tmp_path / "store")
    ada, bot = Client(server.port, "Ada"), Client(server.port, "Bot", bot=True)
    code = ada.create("reverse", ["mine", "open"], {"list": "3,1,2"}).match
    bot.ask("join", match=code)
    for move in "32":
        ada.move(ada.due(), move)
    ada.expect("state", lambda state: state.view.reverse.racers[0].done)
    bot.settle()
    assert [each.state.turn for each in bot.unread if each.HasField("state")] == [1]
    server.stop()
    server = start_server(store=tmp_path / "store")
    bot = Client(server.port, "Bot", token=bot.token, bot=True, resume=True)
    result = bot.play(lambda state: "132"[state.turn - 1])
    assert [(each.score, each.rank) for each in result.outcomes] == [(2, 1), (3, 2)]


def test_a_rivals_moves_do_not_wind_a_racers_clock_back(server):
    ada, bo, _ = pair(server, "reverse", move_ms=600000, size=64)
    first = bo.due()
    for _ in range(100):
        ada.move(ada.due(), "1")
    latest = bo.expect("state", lambda state: state.step == 100)
    assert latest.turn == 1 and latest.clock_ms < first.clock_ms


def test_sheep_on_one_cell_are_all_shown_and_long_names_differ(server, terminal):
    host = Client(server.port, "Host")
    settings = {"map": "S...\n", "own_starts": 0, "tick_ms": 0}
    code = host.create("sheep", ["open"] * 3, settings).match
    players = [Client(server.port, f"Kristoffer Andersen-Haugland {end}") for end in "ABC"]
    for player in players:
        player.ask("join", match=code)
    screen = terminal("--server", server.address, "watch", code)
    screen.see("×3", r"together: +1\+ 2\+ 3", r"Kristoffer .*…nd A", r"…nd C")
    screen.resize(120, 24).see("Kristoffer Andersen-Haugland B")
