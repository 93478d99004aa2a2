"""The server as a client in another language meets it."""
import hashlib
import random

import pytest

from harness import run
from tables import assert_serves, pair, play_round, refused
from wire import REPLAY_HEADER, Client, Connection, frame, pb, varint


@pytest.mark.parametrize("game, settings", [("rps", {"rounds": 50}), ("pigtail", {}),
                                            ("sheep", {"map": "random", "tick_ms": 0}),
                                            ("reverse", {"size": 4})])
def test_a_match_against_a_bot_gives_a_replay_that_verifies(server, start, tmp_path, game,
                                                            settings):
    ada = Client(server.port, "Ada")
    table = ada.create(game, ["mine", "open"], settings)
    bot = start("parlor-bot", "random", "--server", server.address, "--join", table.match)
    dice = random.Random(1)
    result = ada.play(lambda state: dice.choice(state.legal))
    bot.finish()
    assert hashlib.sha256(result.seed).digest() == table.seed_hash
    assert [(o.name, o.bot) for o in result.outcomes] == [("Ada", False), ("random", True)]
    assert ada.record(table.match).outcomes == result.outcomes
    (tmp_path / "a.replay").write_bytes(REPLAY_HEADER + ada.record_bytes(table.match))
    run("parlor", "replay", tmp_path / "a.replay", "--verify")


@pytest.mark.parametrize("sent, words", [(b"\x03\xff\xff\xff", "malformed"),
                                         (varint(200_000), "larger than the limit"),
                                         (b"\xff" * 11, "larger than the limit")])
def test_a_bad_frame_closes_that_connection_and_no_other(server, sent, words):
    ada, bo, _ = pair(server, rounds=1)
    eve = Client(server.port, "Eve")
    eve.socket.sendall(sent)
    with refused("BAD_FRAME", words, closing=True):
        eve.expect("pong")
    with pytest.raises(EOFError):
        eve.read()
    play_round(ada, bo)
    assert ada.expect("result").outcomes[0].score == 1


def test_frames_may_come_a_byte_at_a_time(server):
    connection = Connection(server.port)
    for byte in frame("hello", protocol=1, name="Ada") + frame("login"):
        connection.socket.sendall(bytes([byte]))
    assert connection.expect("welcome").name == "Ada"


def test_another_protocol_version_is_named(server):
    with refused("BAD_PROTOCOL", "speaks protocol 1, and the client speaks 2", closing=True):
        Connection(server.port).ask("hello", protocol=2, name="Ada")


def test_nothing_is_served_before_the_login(server):
    with refused("BAD_REQUEST", "Hello", closing=True):
        Connection(server.port).ask("create", game="rps")


def test_refusals_name_their_cause_and_leave_the_connection_usable(server):
    ada = Client(server.port, "Ada")
    with refused("NO_SUCH_GAME", "'chess'"):
        ada.create("chess")
    with refused("BAD_SETTING", "'colour'"):
        ada.create("rps", settings={"colour": "red"})
    with refused("BAD_SETTING", "from 1 to 1000000"):
        ada.create("rps", settings={"rounds": 0})
    with refused("BAD_SETTING", "2"):
        ada.create("rps", ["mine"] * 3)
    with refused("BAD_SETTING"):
        ada.create("sheep", settings={"map": "/etc/hostname"})
    with refused("NO_SUCH_MATCH", "'ABCDEF'"):
        ada.ask("join", match="ABCDEF")
    with refused("NO_SUCH_BOT", "'Robby'"):
        ada.create("rps", ["mine", "Robby"])
    code = ada.create("rps").match
    with refused("BAD_REQUEST", "another game: rps"):
        Client(server.port, "Bo").ask("join", match=code, game="sheep")
    ada.socket.sendall(b"\x03\xfa\x07\x00")  # a message that a later release might add
    assert "does not know" in ada.expect("error").text
    ada.settle()


def test_two_moves_that_arrive_together_both_count(server):
    ada = Client(server.port, "Ada")
    code = ada.create("rps", ["mine", "mine"], {"rounds": 2}).match
    ada.socket.sendall(b"".join(frame("move", match=code, seat=seat, turn=turn, move=move)
                                for turn in (1, 2) for seat, move in enumerate(["R", " papir "])))
    assert [outcome.score for outcome in ada.expect("result").outcomes] == [0, 2]


def test_a_move_sent_again_is_acknowledged_and_any_other_refused(server):
    ada, bo, code = pair(server, rounds=3)
    own = {"match": code, "seat": 0}
    ada.send("move", turn=1, move="rock", **own)
    assert ada.ask("move", turn=1, move="rock", **own).turn == 1
    with refused("WRONG_TURN", "cannot be changed"):
        ada.ask("move", turn=1, move="paper", **own)
    with refused("WRONG_TURN", "not your turn yet"):
        ada.ask("move", turn=2, move="paper", **own)
    bo.move(bo.due(), "scissors")
    assert bo.due().view.rps.last.theirs == "rock"
    assert ada.ask("move", turn=1, move="rock", **own).turn == 1
    with refused("WRONG_TURN", "too late"):
        ada.ask("move", turn=1, move="paper", **own)


def test_an_illegal_move_is_only_refused_to_a_person(server):
    ada, bo, code = pair(server, rounds=1)
    with refused("ILLEGAL_MOVE", "'lizard'"):
        ada.ask("move", match=code, turn=1, move="lizard")
    play_round(ada, bo)
    assert [(o.score, o.fault) for o in ada.expect("result").outcomes] == [(1, ""), (0, "")]


def test_an_illegal_move_puts_a_bot_out(server):
    ada, bo, code = pair(server, bot=True, rounds=5, bank_ms=600_000)
    play_round(ada, bo, "lizard")
    outcome = bo.expect("result").outcomes[0]
    assert (outcome.fault, outcome.rank) == ("illegal", 2) and "'lizard'" in outcome.detail


def test_a_silent_seat_times_out_and_its_late_move_is_refused(server):
    ada, bo, code = pair(server, "pigtail", move_ms=20, bank_ms=20)
    assert [o.fault for o in bo.expect("result").outcomes] == ["timeout", ""]
    with refused("WRONG_TURN", "out (timeout)"):
        ada.ask("move", match=code, turn=1, move="draw")


def test_paced_ticks_go_on_without_moves(server):
    ada = Client(server.port, "Ada")
    ada.create("sheep", ["mine"], {"map": "S*.", "tick_ms": 5, "ticks": 4})
    assert [(o.score, o.fault) for o in ada.expect("result").outcomes] == [(10, "")]


def test_nobody_moves_for_anothers_seat(server):
    ada, bo, code = pair(server)
    eve = Client(server.port, "Eve")
    eve.ask("watch", match=code)
    for client, seat in [(bo, 0), (eve, 0), (eve, 1), (bo, 99)]:
        for kind, fields in [("move", {"turn": 1, "move": "rock"}), ("forfeit", {}),
                             ("autopilot", {"on": True})]:
            with refused("NOT_YOUR_SEAT"):
                client.ask(kind, match=code, seat=seat, **fields)
    with refused("NOT_YOUR_SEAT"):
        bo.ask("get_views", match=code, seat=0)
    with refused("MATCH_FULL", "watch"):
        eve.ask("join", match=code)


def test_nothing_hidden_is_told_on_joining_resuming_or_watching(server):
    ada, bo, code = pair(server, rounds=1)
    ada.move(ada.due(), "scissors")
    ada.settle()
    eve = Client(server.port, "Eve")
    eve.ask("watch", match=code)
    eve.ask("get_views", match=code, seat=-1)
    with refused("BAD_REQUEST", "no record"):
        eve.record(code)
    assert b"scissors" not in eve.received

    bo_again = Client(server.port, "Bo", bo.token)
    table = bo_again.ask("join", match=code)
    state = bo_again.due()
    assert (state.waiting, state.view.rps.HasField("last"), table.seats[0].seed) == (2, False, 0)
    told = [bytes(client.received) for client in (ada, bo, bo_again, eve)]
    bo_again.move(state, "rock")
    seed = eve.expect("result").seed
    assert len(seed) == 32 and not any(seed in bytes_ for bytes_ in told)


def test_a_chosen_seed_is_shown_and_repeats_the_deal(server):
    ada = Client(server.port, "Ada")

    def deal(seed):
        assert ada.create("reverse", ["mine"], {"size": 30}, seed=seed).seed_chosen == bool(seed)
        return list(ada.due().view.reverse.list)

    assert deal("tuesday") == deal("tuesday") != deal("")


def test_past_views_come_in_pages(server):
    ada = Client(server.port, "Ada", bot=True)
    code = ada.create("rps", ["mine", "mine"], {"rounds": 2500, "bank_ms": 600_000}).match
    ada.socket.sendall(b"".join(frame("move", match=code, seat=seat, turn=turn, move="rock")
                                for turn in range(1, 2501) for seat in (0, 1)))
    ada.expect("result")
    ada.unread.clear()
    pages = [ada.ask("get_views", match=code, seat=1)]
    while pages[-1].more:
        pages.append(ada.ask("get_views", match=code, seat=1, **{"from": pages[-1].next}))
    assert len(pages) > 1
    assert [s.view.rps.played for page in pages for s in page.states] == list(range(2501))


def test_the_lobby_is_paged_and_hides_private_matches(server):
    ada, bo = Client(server.port, "Ada"), Client(server.port, "Bo")
    secret = ada.create("rps", unlisted=True).match
    codes = [ada.create("rps").match for _ in range(60)]
    first = bo.ask("get_lobby", follow=True)
    second = bo.ask("get_lobby", **{"from": first.next})
    assert [table.match for table in [*first.tables, *second.tables]] == codes[::-1]
    assert not second.next
    assert bo.ask("join").match == codes[0]
    bo.expect("lobby_changed")
    assert bo.ask("join", match=f" {secret[:3].lower()}-{secret[3:]} ").phase == pb.PLAYING


def test_a_match_that_all_leave_is_cancelled(server):
    ada = Client(server.port, "Ada")
    code = ada.create("rps").match
    ada.send("leave", match=code)
    assert not ada.ask("get_lobby").tables
    with refused("NO_SUCH_MATCH", "cancelled"):
        ada.ask("join", match=code)


def test_a_bot_takes_seats_only_from_its_master(server):
    robby = Client(server.port, "Robby", bot=True, orders_from="ada")
    with refused("NO_SUCH_BOT"):
        Client(server.port, "Eve").create("rps", ["mine", "Robby"])
    code = Client(server.port, "Ada").create("rps", ["mine", "Robby"]).match
    assert (robby.due().match, len(robby.unread)) == (code, 1)


def test_queued_bots_meet_others_and_leave_peoples_seats_alone(server):
    Client(server.port, "Ada").create("rps")
    robby, hal = Client(server.port, "Robby", bot=True), Client(server.port, "Hal", bot=True)
    waiting = [robby.ask("queue", game="rps") for _ in range(2)]
    assert [table.phase for table in waiting] == [pb.WAITING] * 2
    other_settings = [{"key": "rounds", "value": "7"}]
    assert hal.ask("queue", game="rps", settings=other_settings).phase == pb.WAITING
    assert hal.ask("queue", game="rps", against="Marvin").phase == pb.WAITING
    assert hal.ask("queue", game="rps").match == waiting[0].match


def test_chat_and_a_rematch_reach_the_table(server):
    ada, bo, code = pair(server, rounds=1)
    play_round(ada, bo)
    ada.expect("result")
    ada.send("chat", match=code, text="again?\x1b[2J")
    assert bo.expect("said").text == "again??[2J"
    with refused("NOT_YOUR_SEAT"):
        Client(server.port, "Eve").ask("chat", match=code, text="hi")
    rematch = ada.create("rps", rematch_of=code).match
    bo.expect("table", lambda table: table.rematch == rematch)
    assert bo.create("rps", rematch_of=code).match == rematch


def test_a_private_server_admits_only_those_it_invites(start_server, monkeypatch):
    monkeypatch.setenv("PARLOR_INVITE", "come in")
    server = start_server("--private")
    with refused("DENIED", "private", closing=True):
        Client(server.port, "Eve")
    assert_serves(server, invite="come in")


def test_a_port_in_use_is_named(server):
    error = run("parlor-server", "--listen", server.address, "--store", "none", status=1).stderr
    assert server.address in error and "in use" in error
