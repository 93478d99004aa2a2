"""parlor in plain mode."""
import json
import re
import signal

import pytest

from harness import run
from programs import python_bot

WORKED_LIST = "list=1,4,2,6,8,5,7,3,9"


def parlor(*arguments, moves=(), **options):
    return run("parlor", *arguments, input="".join(f"{move}\n" for move in moves), **options)


def seat(start, server, name, *arguments):
    """A client that has a place, and its match's code."""
    client = start("parlor", "--server", server.address, "--name", name, *arguments)
    return client, client.expect("match ").split()[1]


def test_rps_against_a_bot_asks_again_after_a_bad_move():
    output = parlor("--name", "ada", "play", "rps", "--vs", "sequential", "--set", "rounds=3",
                    moves=["lizard", " PAPIR ", "r", "paper"]).stdout
    assert re.match(r"match \w{6}\n", output)
    assert output.count("Round 1 of 3") == 2
    assert "ada: paper. sequential: rock -> ada wins (1 to 0)" in output
    assert "Result: You win!\n1. ada 2.5\n2. sequential 0.5\n" in output
    assert "ada: 2.5 points to 0.5 in 3 rounds\n" in output


@pytest.mark.parametrize("game, move, told",
                         [("rps", "paper", " -> "), ("pigtail", "draw", " draws ")])
def test_resigning_does_not_repeat_the_last_move(game, move, told):
    output = parlor("--name", "ada", "play", game, "--vs", "random", moves=[move, "resign"]).stdout
    assert output.count(told) == (1 if game == "rps" else 2)
    assert "ada resigned." in output and " is out (" not in output


def test_moves_saved_on_windows_are_read_as_the_clean_ones():
    output = run("parlor", "play", "rps", "--vs", "sequential", "--set", "rounds=2",
                 input="\ufeffpaper\r\n\r\nrock").stdout
    assert "(2 to 0)" in output


def test_a_hot_seat_reads_a_line_for_each_seat():
    output = parlor("--name", "ada", "play", "rps", "--hotseat", "--set", "rounds=1",
                    moves=["rock", "nonsense", "paper"]).stdout
    assert "ada: rock. ada (2): paper -> ada (2) wins" in output


def test_pigtail_is_played_to_the_end_of_the_deck():
    output = parlor("play", "pigtail", "--vs", "draw", "--seed", 1, moves=["draw"] * 26).stdout
    assert "Deck: 52 (S 13, H 13, C 13, D 13)." in output
    assert len(re.findall(r" draws [SHCD]\w+", output)) == 52
    assert "Result: " in output


def test_sheep_walks_on_a_map_file(tmp_path):
    (tmp_path / "strip.txt").write_text("S**.\n...*\n")
    output = parlor("--name", "ada", "play", "sheep", "--set", f"map={tmp_path}/strip.txt", "--set",
                    "ticks=3", "--set", "tick_ms=0", moves=["right", "høyre", "down"]).stdout
    assert "S**.\n...*\n" in output and "....\n..S*\n" in output
    assert "1. ada 12\n" in output


def test_paced_sheep_goes_on_without_moves():
    output = parlor("play", "sheep", "--vs", "grazer", "--set", "ticks=4", "--set", "tick_ms=20")
    assert "Tick 4 of 4" in output.stdout and "timeout" not in output.stdout


def test_reverse_has_the_classic_wording():
    moves = [5, "x", 10, 8, 2, 7, 6, 2, 5, 2, 4, 3, 2]
    output = parlor("play", "reverse", "--set", WORKED_LIST, moves=moves).stdout
    assert "\n1 4 2 6 8 5 7 3 9\n" in output and "\n8 6 2 4 1 5 7 3 9\n" in output
    assert output.count("How many shall I reverse?") == len(moves)
    assert output.endswith("1 2 3 4 5 6 7 8 9\nYou won it in 11 moves!\n"
                           "The fewest possible is 8.\n")
    assert parlor("play", "reverse", moves=[0]).stdout.endswith("O.K. Bye Bye!\n")


@pytest.mark.parametrize("game", ["rps", "pigtail"])
def test_a_private_server_has_an_opponent_ready(game):
    assert "(resigned)" in parlor("play", game, moves=["resign"]).stdout


def test_the_menu_starts_the_game_that_is_typed():
    output = parlor(moves=["reverse", 0]).stdout
    assert "1. rps" in output and "O.K. Bye Bye!" in output


def test_an_opponents_fault_is_a_result(tmp_path):
    bot = python_bot(tmp_path / "broken.py", each_turn="1 / 0")
    output = parlor("play", "rps", "--vs", bot, moves=["rock"]).stdout
    assert "You win!" in output and "crashed" in output


@pytest.mark.parametrize("arguments, status, words", [
    (["play", "chess"], 2, "chess"),
    (["play", "rps", "--vs", "nobody"], 2, "nobody"),
    (["play", "rps", "--set", "colour=red"], 2, "colour"),
    (["play", "rps", "--seats", "3"], 2, "rps has 2 seats"),
    (["play", "rps", "--vs", "random"], 1, "The input ended"),
    (["join", "ABCDEF"], 2, "--server"),
    (["replay", "absent.replay"], 1, "absent.replay"),
    (["replay", "ABCDEF"], 1, "ABCDEF"),
    (["register"], 2, "--account-file"),
])
def test_a_mistake_is_named(arguments, status, words):
    assert words in parlor(*arguments, status=status).stderr


def test_a_server_that_is_not_there_is_named(server):
    server.stop()
    assert server.address in parlor("--server", server.address, "list", status=1).stderr


def test_two_people_meet_chat_and_are_watched_and_the_match_is_kept(start, start_server, tmp_path):
    server = start_server(store=tmp_path / "store")
    at = "--server", server.address
    ada, code = seat(start, server, "ada", "play", "rps", "--set", "rounds=1")
    assert re.search(f"{code} +rps +waiting +ada, 1 open seat", parlor(*at, "list").stdout)
    assert json.loads(parlor(*at, "list", "--json").stdout)["matches"][0]["match"] == code
    watcher, _ = seat(start, server, "cy", "watch", code)
    bo, _ = seat(start, server, "bo", "join", code.lower())
    ada.type("say good \x1b[31mluck")
    assert "\x1b" not in bo.expect("<ada> good")
    ada.type("rock")
    bo.type("paper")
    assert "You win!" in bo.finish()
    assert "bo wins." in ada.finish() and "bo wins." in watcher.finish()

    assert "bo beat ada: 1 point to 0" in parlor(*at, "--name", "ada", "history").stdout
    assert "ada: rock. bo: paper" in parlor(*at, "replay", code).stdout
    assert "verified: rps, bo 1, ada 0" in parlor(*at, "replay", code, "--verify").stdout


def test_join_with_no_code_takes_any_open_seat(start, server):
    _, code = seat(start, server, "ada", "play", "rps")
    assert seat(start, server, "bo", "join")[1] == code


def test_a_private_match_is_not_listed(start, server):
    seat(start, server, "ada", "play", "rps", "--private")
    assert json.loads(parlor("--server", server.address, "list", "--json").stdout) == {
        "matches": []}


def test_a_replay_file_is_shown_and_a_changed_one_fails_its_check(tmp_path):
    run("parlor-arena", "match", "reverse", "greedy", "--games", 1, "--out", tmp_path)
    [replay] = tmp_path.glob("replays/**/*.replay")
    assert "Result: " in parlor("replay", replay).stdout
    assert "verified" in parlor("replay", replay, "--verify").stdout
    data = bytearray(replay.read_bytes())
    data[data.index(b"\x2a\x20") + 2] ^= 1  # in the seed's hash
    replay.write_bytes(data)
    parlor("replay", replay, "--verify", status=1)


def test_joining_again_takes_the_seat_back(start, server):
    ada, code = seat(start, server, "ada", "play", "reverse", "--set", "list=3,1,2")
    ada.type("3")
    ada.expect("2 1 3")
    ada.popen.send_signal(signal.SIGKILL)
    again = parlor("--server", server.address, "--name", "ada", "join", code, moves=[2])
    assert "You won it in 2 moves!" in again.stdout


def test_a_match_goes_on_after_its_server_is_killed(start, start_server, tmp_path):
    server = start_server(store=tmp_path / "store")
    ada, _ = seat(start, server, "ada", "play", "rps", "--vs", "sequential", "--set", "rounds=2")
    ada.type("paper")
    ada.expect("Round 2")
    server.kill()
    ada.expect("Reconnecting")
    ada.type("rock")
    start_server(store=tmp_path / "store", port=server.port)
    assert "1. ada 2\n" in ada.finish()


def test_registered_players_in_a_locked_room_are_rated(start, start_server, tmp_path, monkeypatch):
    for name in ("room", "ada", "bo"):
        (tmp_path / name).write_text(f"the secret of {name}\n")
    server = start_server("--password-file", tmp_path / "room", store=tmp_path / "store")
    at, room = ("--server", server.address), ("--password-file", tmp_path / "room")
    assert "password" in parlor(*at, "list", status=1).stderr
    for name in ("ada", "bo"):
        done = parlor(*at, *room, "--name", name, "--account-file", tmp_path / name, "register")
        assert f"{name} is registered" in done.stdout
    ada, code = seat(start, server, "ada", "play", "rps")
    ada.expect("will be rated")
    ada.type("\n".join(["rock"] * 100))
    told = parlor(*at, "--name", "bo", "join", code, moves=["scissors"] * 100).stdout
    assert told.index("This match is rated.") < told.index("Ratings: ada 1516 (+16), bo 1484")
    assert re.search(r"1 +ada +\d+ +1\n2 +bo", parlor(*at, "ratings", "rps").stdout)

    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "another computer"))
    wrong = parlor(*at, *room, "--name", "ada", "--account-file", tmp_path / "bo", "history",
                   status=1)
    assert "password" in wrong.stderr
    assert code in parlor(*at, *room, "--name", "ada", "--account-file", tmp_path / "ada",
                          "history").stdout
