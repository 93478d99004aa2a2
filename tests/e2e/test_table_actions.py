"""Starting early, idlers, and rematches."""
import pytest

from tables import limits, pair, play_round, refused, registered, start_match
from wire import Client, pb


def people(server, *names):
    return [Client(server.port, name, any_settings=True) for name in names]


def seated(table):
    return [seat.name or f"({seat.kept_for})" for seat in table.seats]


def finished_race(server, *names):
    players = people(server, *names)
    code = players[0].create("reverse", ["mine"] + ["open"] * (len(names) - 1)).match
    for player in players[1:]:
        player.ask("join", match=code)
    for seat, player in enumerate(players):
        player.send("forfeit", match=code, seat=seat)
    for player in players:
        player.expect("result")
        player.unread.clear()
    return *players, code


def test_the_creator_removes_a_bot_and_starts_with_whoever_is_there(server):
    ada, bo = people(server, "Ada", "Bo")
    code = ada.create("sheep", ["mine"] + ["open"] * 4).match
    bot = Client(server.port, "Bot", bot=True)
    bot.ask("join", match=code)
    assert not bo.ask("join", match=code).may_start
    with refused("BAD_REQUEST", "creator"):
        bo.ask("table_action", match=code, kind="START")
    assert ada.ask("table_action", match=code, kind="REMOVE_BOT", seat=1).may_start
    bot.expect("table", lambda table: table.phase == pb.CANCELLED)
    assert seated(ada.ask("table_action", match=code, kind="START")) == ["Ada", "Bo"]
    assert bo.due().seat == 1


def test_a_table_does_not_shrink_under_a_client_of_the_first_release(server):
    [ada] = people(server, "Ada")
    code = ada.create("sheep", ["mine", "open", "open"]).match
    old = Client(server.port, "Old")
    old.ask("join", match=code)
    with refused("BAD_REQUEST", "older Parlor"):
        ada.ask("table_action", match=code, kind="START")


@pytest.mark.parametrize("rounds", [1, 5])
def test_a_claim_warns_and_then_wins_but_gains_rating_only_after_real_play(start_server, rounds):
    ada, bo = registered(start_server(*limits(idle_ms=200)), "Ada", "Bo")
    code = start_match(ada, bo, settings={"rounds": 15}).match
    for _ in range(rounds):
        play_round(ada, bo, "rock", "paper")
    state = ada.due()
    with refused("BAD_REQUEST"):
        ada.ask("table_action", match=code, kind="CLAIM")  # her own move is due
    ada.unread.clear()
    ada.move(state, "rock")
    assert not ada.expect("table", lambda table: table.may_claim).may_abort
    ada.send("table_action", match=code, kind="CLAIM")
    assert "or you are out" in bo.expect("said").text
    result = ada.expect("result")
    assert [outcome.fault for outcome in result.outcomes] == ["", "timeout"]
    assert [change.change for change in result.rating_changes] == [16] * (rounds == 5) + [-16]


def test_a_move_answers_a_claim(start_server):
    ada, bo, code = pair(start_server(*limits(idle_ms=2000)))
    ada.move(ada.due(), "rock")
    ada.expect("table", lambda table: table.may_claim)
    assert ada.ask("table_action", match=code, kind="CLAIM").warning_ms
    ada.unread.clear()
    bo.move(bo.due(), "rock")
    table = ada.expect("table")
    assert not (table.warning_ms or table.note or table.seats[1].fault)


def test_a_match_that_a_rival_never_began_can_be_aborted(start_server):
    ada, bo, code = pair(start_server(*limits(idle_ms=100)))
    ada.move(ada.due(), "rock")
    ada.expect("table", lambda table: table.may_abort)
    ada.send("table_action", match=code, kind="ABORT")
    result = bo.expect("result")
    assert result.text.verdict == "The match was aborted."
    assert [outcome.rank for outcome in result.outcomes] == [1, 1]


def test_a_rematch_keeps_seats_turns_them_and_goes_on_without_leavers(server):
    ada, bo, cy, code = finished_race(server, "Ada", "Bo", "Cy")
    again = ada.create("reverse", rematch_of=code)
    assert seated(again) == ["(Bo)", "(Cy)", "Ada"]
    with refused("MATCH_FULL"):
        Client(server.port, "Stranger").ask("join", match=again.match)
    ada.send("chat", match=again.match, text="come on")
    assert bo.expect("said").text == "come on"
    assert bo.create("reverse", rematch_of=code).match == again.match
    cy.send("leave", match=code)
    assert seated(ada.expect("table", lambda table: table.phase == pb.PLAYING)) == ["Bo", "Ada"]


def test_an_offer_goes_with_the_one_who_made_it(server):
    ada, bo, code = finished_race(server, "Ada", "Bo")
    again = ada.create("reverse", rematch_of=code).match
    bo.expect("table", lambda table: table.rematch == again)
    ada.send("leave", match=code)
    ada.send("leave", match=again)
    bo.expect("table", lambda table: not table.rematch)
    with refused("BAD_REQUEST", "others have left"):
        bo.create("reverse", rematch_of=code)


def test_a_rematch_deals_a_new_random_map(server):
    [ada] = people(server, "Ada")
    first = ada.create("sheep", ["mine"], {"map": "random"})
    ada.send("forfeit", match=first.match)
    ada.expect("result")
    before = {setting.key: setting.value for setting in first.settings}
    second = ada.create("sheep", ["mine"], before, rematch_of=first.match)
    after = {setting.key: setting.value for setting in second.settings}
    assert after["map_name"] == "random" and after["map"] != before["map"]


def test_a_claim_waits_for_a_rival_who_has_lost_the_connection(start_server):
    ada, bo, code = pair(start_server(*limits(idle_ms=100)))
    ada.move(ada.due(), "rock")
    bo.close()
    ada.expect("table", lambda table: table.may_claim and table.seats[1].away)
    assert ada.ask("table_action", match=code, kind="CLAIM").warning_ms > 30000


def test_a_restart_keeps_a_challenge_and_counts_down_again(start_server, tmp_path):
    server = start_server(store=tmp_path / "store.db")
    ada, bo = people(server, "Ada", "Bo")
    kept = ada.ask("create", game="rps", seats=[{"mine": True}, {"challenge": "Bo"}]).match
    bo.create("sheep", ["mine"], {"ticks": 10000})
    bo.expect("state", lambda state: state.step > 0)
    server.kill()
    server = start_server(store=tmp_path / "store.db")
    with refused("MATCH_FULL"):
        Client(server.port, "Stranger").ask("join", match=kept)
    bo = Client(server.port, "Bo", bo.token, resume=True)
    assert bo.expect("state").clock_ms > 2000
    assert seated(bo.ask("join", match=kept)) == ["Ada", "Bo"]


def test_a_table_for_people_takes_a_preset_unless_the_settings_say_otherwise(server, start):
    [bo] = people(server, "Bo")
    for arguments, summary in [(["rps"], "15 rounds"),
                               (["rps", "--set", "rounds=100"], "100 rounds"),
                               (["reverse", "--seats", 2, "--set", "list=3,1,2"], "3 numbers")]:
        ada = start("parlor", "--server", server.address, "play", *arguments)
        code = ada.expect("match ").split()[1]
        assert summary in bo.ask("join", match=code).summary
