"""parlor-arena final, with no terminal."""
import re

from arena_tools import arena, program, replays, standings
from harness import wait_until
from tournaments import printed_standings
from wire import Client


def qualify(tmp_path):
    program(tmp_path / "entries" / "ada.py", answer='"right"')
    program(tmp_path / "entries" / "broken.py", "1 / 0")
    arena("run", "sheep", "entries", "voter", "grazer", "--games", 1, "--set", "ticks=8", "--seed",
          1, "--out", "out", cwd=tmp_path)
    return tmp_path / "out"


def test_the_best_meet_in_heats_and_the_competition_stays_as_it_was(tmp_path):
    out = qualify(tmp_path)
    before = standings(out), replays(out)
    output = arena("final", out, "--top", 3).stdout
    heats = re.findall(r"Heat \d of 3: (.*)", output)
    assert [sorted(heat.split(", ")) for heat in heats] == [["ada", "grazer", "voter"]] * 3
    assert len({heat.split(", ")[0] for heat in heats}) == 3
    assert re.search("wins the final|share the win", output)
    assert [row["games"] for row in standings(out / "live-final").values()] == [3] * 3
    assert (standings(out), replays(out)) == before

    program(tmp_path / "entries" / "ada.py", answer='"left"')
    assert "ada has changed" in arena("final", out, status=1).stderr


def test_a_rooms_server_shows_the_heats_under_the_finalists_names(tmp_path, server, start):
    final = start("parlor-arena", "final", qualify(tmp_path), "--server", server.address,
                  "--heats", 1, "--pace", 50)
    code = final.expect("match ").split()[1]
    watched = start("parlor", "--server", server.address, "watch", code).finish()
    assert "ada" in watched and "voter" in watched
    assert "broken: crashed in 1 game" in final.finish()


def test_a_game_for_two_has_a_heat_for_each_pairing(tmp_path):
    arena("run", "pigtail", "counter", "draw", "random", "--games", 2, "--out", tmp_path)
    assert len(re.findall(r"Heat \d of 3: \w+, \w+\n", arena("final", tmp_path).stdout)) == 3


def test_it_needs_a_finished_competition(tmp_path):
    assert "has no competition.json" in arena("final", tmp_path, status=1).stderr
    arena("run", "reverse", "greedy", "--games", 1, "--out", tmp_path)
    assert "at least two" in arena("final", tmp_path, status=1).stderr


def test_a_heat_that_is_left_unfinished_does_not_count(tmp_path, server, start):
    final = start("parlor-arena", "final", qualify(tmp_path), "--server", server.address,
                  "--set", "ticks=5000", "--top", 3)
    code = final.expect("tournament ").split()[1]
    final.expect("match ")
    final.kill()
    told = wait_until(lambda: (now := printed_standings(server, code))["over"] and now)
    assert told["ended_early"] and [row["games"] for row in told["standings"]] == [0] * 3


def test_a_final_ends_with_its_server_and_leaves_no_podium(tmp_path, start_server, start):
    out, store = qualify(tmp_path), tmp_path / "store"
    arena("final", out, "--top", 2, "--heats", 1)
    rehearsal = (out / "live-final" / "standings.csv").read_text()
    server = start_server(store=store)
    final = start("parlor-arena", "final", out, "--server", server.address, "--set", "ticks=5000",
                  "--top", 3)
    code = final.expect("tournament ").split()[1]
    final.expect("match ")
    server.kill()
    assert "stopped at heat 1 of 3, and has no winner" in final.finish(1)
    assert printed_standings(start_server(store=store), code)["ended_early"]
    assert {file.name: file.read_text() for file in (out / "live-final").glob("*.csv")} == \
        {"earlier-standings.csv": rehearsal}
    arena("final", out, "--top", 2, "--heats", 1)
    assert [file.name for file in (out / "live-final").glob("*.csv")] == ["standings.csv"]


def test_a_last_heat_that_the_host_ends_gives_no_winner(tmp_path, start_server, start, monkeypatch):
    monkeypatch.setenv("PARLOR_HOST_KEY", "key")
    server = start_server()
    arena("run", "rps", "random", "historian:2", "--games", 1, "--out", tmp_path / "out")
    final = start("parlor-arena", "final", tmp_path / "out", "--server", server.address)
    code = final.expect("tournament ").split()[1]
    host = Client(server.port, "host")
    host.ask("host_action", kind="PROVE", text="key")
    host.ask("host_action", kind="END_MATCH", text=final.expect("match ").split()[1])
    assert "A heat was not played to its end" in final.finish(1)
    assert printed_standings(server, code)["ended_early"]
    assert not (tmp_path / "out" / "live-final" / "standings.csv").exists()
