"""Which matches are rated, and the ways in which one might farm a rating."""
import pytest

from harness import run
from tables import limits, pair, play_round, registered, resign, start_match, win
from wire import REPLAY_HEADER, Client

pytest_plugins = ["web_fixtures"]
WALLED_IN = "S.*XXX\n..*XSX\n..*XXX"


@pytest.fixture
def rivals(server):
    return registered(server, "Ada", "Bo")


def ratings(client, game="rps"):
    return {row.name: row.rating for row in client.ask("get_ratings", game=game).ratings}


def sort(state):
    numbers = list(state.view.reverse.list)
    largest = max(n for place, n in enumerate(numbers, 1) if n != place)
    return str(largest if numbers[0] == largest else numbers.index(largest) + 1)


def test_a_match_says_beforehand_that_it_is_rated_and_afterwards_by_how_much(rivals):
    ada, bo = rivals
    table = ada.create("rps")
    assert "will be rated" in table.rating_note
    table = bo.ask("join", match=table.match)
    assert (table.rated, table.rating_note) == (True, "This match is rated.")
    for _ in range(100):
        play_round(ada, bo)
    result = ada.expect("result")
    assert result.rating_note == "Ratings: Ada 1516 (+16), Bo 1484 (-16)."
    assert [(c.seat, c.rating, c.change) for c in result.rating_changes] == \
        [(0, 1516, 16), (1, 1484, -16)]
    assert ratings(ada) == {"Ada": 1516, "Bo": 1484}


def test_a_match_is_rated_only_in_public_on_standard_settings(server, rivals):
    ada, bo = rivals
    meadow = {s.key: s.value for s in start_match(ada, bo, "sheep", settings={"map": "meadow"})
              .settings}
    drawn = {s.key: s.value for s in start_match(ada, bo, "sheep", settings={"map": "random"})
             .settings}
    for game, fields, cause in [
        ("sheep", {"settings": {"map": WALLED_IN}}, "settings"),
        ("sheep", {"settings": {"map": WALLED_IN, "map_name": "meadow"}}, "settings"),
        ("sheep", {"settings": drawn}, "settings"),  # a random map that one has seen before
        ("sheep", {"settings": {"tick_ms": 10}}, "settings"),
        ("sheep", {"settings": {"ticks": 1}}, "settings"),
        ("pigtail", {"settings": {"move_ms": 1}}, "settings"),
        ("pigtail", {"settings": {"move_ms": 1000, "bank_ms": 5000}}, "settings"),  # a bot's clock
        ("rps", {"settings": {"rounds": 1}}, "settings"),
        ("reverse", {"seats": ["mine", "open"], "settings": {"list": "2,1,3,4,5,6,7,8,9"}},
         "settings"),
        ("rps", {"unlisted": True}, "private"),
        ("rps", {"seed": "7"}, "seed"),
        ("rps", {"holders_keep_time": True}, "own time"),
        ("sheep", {"seats": ["mine", "mine", "open"]}, "several seats"),
        ("rps", {"settings": {"rounds": 100}}, None),
        ("sheep", {"settings": {"map": "random", "countdown_ms": 3000}}, None),
        ("sheep", {"settings": meadow}, None),  # as a rematch asks for it
    ]:
        waiting = ada.create(game, **{"seats": ["mine", "open"], **fields})
        started = bo.ask("join", match=waiting.match)
        assert started.rated == (not cause), (game, fields)
        for note in (waiting.rating_note, started.rating_note):
            assert note.startswith("Not rated") == bool(cause) and (cause or "") in note, fields
    assert "registered" in start_match(ada, Client(server.port, "Eve")).rating_note


def test_a_rival_who_leaves_at_once_gives_nothing(rivals):
    result = win(*rivals, rounds=0)
    assert "hardly played" in result.rating_note and not result.rating_changes
    assert not ratings(rivals[0])


@pytest.mark.parametrize("rounds, hint", [(1, False), (4, False), (3, True)])
def test_a_bad_start_cannot_be_walked_away_from(rivals, rounds, hint):
    ada, bo = rivals
    table = start_match(ada, bo, settings={"rounds": 5})
    for _ in range(rounds):
        play_round(ada, bo)
    bo.due()
    if hint:
        bo.ask("autopilot", match=table.match, seat=1, hint=True)
    assert resign(bo, table).rating_note == \
        "Ratings: Bo 1484 (-16). Nobody gains, as it was hardly played."
    assert ratings(ada) == {"Bo": 1484}


def test_a_racer_cannot_wait_to_see_the_rivals_result_and_then_leave(rivals):
    ada, bo = rivals
    table = start_match(ada, bo, "reverse")
    while (state := ada.expect("state")).legal:
        ada.move(state, sort(state))
    assert [(c.seat, c.change) for c in resign(bo, table).rating_changes] == [(1, -16)]


def test_wins_over_one_rival_count_for_less_and_less(server, rivals):
    ada, bo = rivals
    gains = [win(ada, bo).rating_changes[0].change for _ in range(40)]
    assert gains == sorted(gains, reverse=True) and gains[0] == 16 and gains[-1] < 0.01
    assert ratings(ada)["Ada"] == pytest.approx(1500 + sum(gains)) and sum(gains) < 55
    assert win(bo, ada).rating_changes[0].change < 0.01, "a loss does not open the tap again"
    assert win(ada, *registered(server, "Cy")).rating_changes[0].change > 13


@pytest.mark.parametrize("help", [{"hint": True}, {"on": True}])
def test_help_never_wins_rating_and_is_no_way_out_of_a_loss(rivals, help):
    ada, bo = rivals

    def end(rounds, loser):
        table = start_match(ada, bo)
        for _ in range(rounds):
            play_round(ada, bo)
        ada.due(), bo.due()
        ada.ask("autopilot", match=table.match, seat=0, **help)
        told = ada.ask("autopilot", match=table.match, seat=0, on=False)
        assert not told.rated and told.seats[0].helped and "hint" in told.rating_note
        result = resign(loser, table)
        ada.settle(), bo.settle()
        return [change.change for change in result.rating_changes]

    assert end(0, bo) == end(0, ada) == end(9, bo) == []
    assert end(9, ada) == [-16, 16]


def test_an_idle_friends_hint_does_not_call_off_the_others_match(server):
    ada, bo, cy = registered(server, "Ada", "Bo", "Cy")
    code = ada.create("sheep", ["mine", "open", "open"], {"countdown_ms": 0}).match
    bo.ask("join", match=code)
    cy.ask("join", match=code)
    for seat, player in enumerate([ada, bo]):
        player.send("steer", match=code, seat=seat, move="up")
        player.settle()
    turn = cy.ask("get_views", match=code, seat=2).states[-1].turn
    cy.expect("state", lambda state: state.turn > turn + 1)
    told = cy.ask("autopilot", match=code, seat=2, hint=True)
    assert told.rating_note.startswith("Rated, but")


def test_one_who_leaves_at_once_does_not_spoil_the_others_match(server):
    ada, bo, cy = registered(server, "Ada", "Bo", "Cy", bot=True)
    code = ada.create("reverse", ["mine", "open", "open"]).match
    bo.ask("join", match=code)
    cy.ask("join", match=code)
    cy.send("leave", match=code)
    for _ in range(5):
        play_round(ada, bo, "2", "2")
    bo.move(bo.due(), "0")

    assert [(c.seat, c.change) for c in ada.play(sort).rating_changes] == [(0, 8), (1, -8)]


@pytest.mark.parametrize("clock", [{}, {"move_ms": 400, "bank_ms": 0}])
@pytest.mark.parametrize("first", [0, 1])
def test_a_match_that_everybody_has_left_has_no_winner(start_server, tmp_path, clock, first):
    server = start_server(*limits(grace_ms=500), store=tmp_path / "store.db")
    players = registered(server, "Ada", "Bo")
    eve = Client(server.port, "Eve")
    code = start_match(*players, settings=clock).match
    for _ in range(5):
        play_round(*players)
    eve.ask("watch", match=code)
    players[first].close()
    players[1 - first].close()
    result = eve.expect("result")
    assert [(o.rank, o.fault) for o in result.outcomes] == [(1, "left")] * 2
    assert not result.rating_changes and not ratings(eve)
    (tmp_path / "a.replay").write_bytes(REPLAY_HEADER + eve.record_bytes(code))
    run("parlor", "replay", tmp_path / "a.replay", "--verify")


@pytest.mark.parametrize("game", ["rps", "pigtail", "sheep", "reverse"])
def test_giving_up_on_an_absent_rival_is_no_loss(server, game):
    ada, bo, code = pair(server, game)
    eve = Client(server.port, "Eve")
    eve.ask("watch", match=code)
    bo.close()
    ada.expect("table", lambda table: table.seats[1].away)
    ada.send("leave", match=code)
    assert [(o.rank, o.fault) for o in eve.expect("result").outcomes] == [(1, "left")] * 2


def test_the_one_who_comes_back_wins(start_server):
    server = start_server(*limits(grace_ms=1500))
    ada, bo, code = pair(server)
    ada.close()
    bo.expect("table", lambda table: table.seats[0].away)
    bo.close()
    server.expect("Bo at")
    result = Client(server.port, "Ada", ada.token, resume=True).expect("result")
    assert [(o.rank, o.fault) for o in result.outcomes] == [(1, ""), (2, "left")]


def test_the_screen_tells_of_the_rating_and_reports_a_hint(server, rivals, terminal, tmp_path):
    ada = rivals[0]
    (tmp_path / "password").write_text("Bo")
    code = ada.create("rps").match
    screen = terminal("--server", server.address, "--name", "Bo", "--account-file",
                      tmp_path / "password", "join", code, size=(180, 30))
    screen.see("This match is rated")
    for round in range(1, 6):
        screen.see(f"Round {round} ")
        screen.press("s")
        ada.move(ada.due(), "rock")
    screen.see("Round 6 ")
    screen.press("i").see("Bo takes a hint", "Not rated, unless")
    assert not ada.expect("table", lambda table: table.seats[1].helped).rated
    ada.send("forfeit", match=code, seat=0)
    screen.see("Not rated: a player had a hint")


def test_the_page_tells_of_the_rating(gateway, rivals, browser):
    ada, bo = rivals
    table = start_match(ada, bo)
    browser.come_in(gateway.url, "Eve")
    browser.driver.get(f"{gateway.url}#watch/{table.match}")
    browser.wait(".rating-note", "This match is rated.")
    for _ in range(5):
        play_round(ada, bo)
    bo.due()
    resign(bo, table)
    browser.wait(".result", "Ratings: Ada 1516 (+16), Bo 1484 (-16).")
