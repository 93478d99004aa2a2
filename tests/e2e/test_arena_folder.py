"""What a competition's folder remembers, and which of its games are played again."""
import json
import shutil

import pytest

from arena_tools import PICTURE, arena, program, replays, standings, write
from harness import run, wait_until


def changes(done):
    return [line.removeprefix("changed: ") for line in done.stderr.splitlines()
            if line.startswith("changed: ")]


def manifest(out):
    return json.loads((out / "competition.json").read_text())


def make_old(out):
    """Leaves in competition.json what 1.0.0 wrote there."""
    kept = manifest(out)
    old = {key: kept[key] for key in ("version", "game", "format", "seed", "settings", "entrants")}
    write(out / "competition.json", json.dumps(old))


def newly_played(out, *arguments):
    before = replays(out)
    arena("run", *arguments, "--out", out)
    return [name for name, _ in replays(out).items() - before.items()]


def test_a_repeated_run_keeps_all_that_it_does_not_name(tmp_path):
    out, small = tmp_path / "out", write(tmp_path / "small.txt", PICTURE)
    command = "run", "sheep", "voter", "grazer", "--out", out
    arena(*command, "--maps", small, "--maps", "random", "--set", "ticks=9", "--set", "move_ms=700",
          "--games", 3, "--format", "shared", "--rank-by", "score")
    before = (out / "standings.json").read_bytes(), replays(out)
    small.unlink()
    assert changes(arena(*command)) == []
    assert ((out / "standings.json").read_bytes(), replays(out)) == before

    assert changes(arena(*command, "--set", "ticks=7")) == ["ticks from 9 to 7"]
    assert manifest(out)["settings"] == {"ticks": 7, "move_ms": 700}
    assert list(standings(out)["voter"]["by_map"]) == ["small", "random"]
    assert standings(out)["voter"]["games"] == 6


def test_every_change_is_announced(tmp_path):
    out, small = tmp_path / "out", write(tmp_path / "small.txt", PICTURE)
    ada = program(tmp_path / "ada.py")
    arena("run", "sheep", ada, "voter", "--maps", small, "--maps", "pens", "--set", "ticks=3",
          "--games", 1, "--out", out)
    program(ada, answer='"left"')
    write(small, PICTURE + "*.....\n")
    assert changes(arena("run", "sheep", ada, "grazer", "--maps", small, "--maps", "maze",
                         "--games", 2, "--format", "shared", "--rank-by", "SCORE", "--no-sandbox",
                         "--out", out)) == [
        "--format from solo to shared", "--games from 1 to 2", "--rank-by from share to score",
        "the sandbox from on to off", "maps added: maze", "maps left out: pens",
        "maps with new contents: small", "entrants added: grazer", "entrants left out: voter",
        "entrants with new contents: ada"]


@pytest.mark.parametrize("game, bots, options", [
    ("sheep", ["voter", "grazer"], ["--set", "ticks=5"]),
    ("sheep", ["voter", "grazer"], ["--maps", "random", "--maps", "pens", "--maps", "2.txt",
                                    "--maps", "meadow.txt", "--set", "ticks=5", "--no-sandbox"]),
    ("reverse", ["greedy", "random"], ["--set", "list=3,1,2,5,4"])])
def test_an_old_folders_maps_and_settings_come_from_its_replays(tmp_path, game, bots, options):
    for name in "2.txt", "meadow.txt":
        write(tmp_path / name, PICTURE)
    out = tmp_path / "out"
    command = "run", game, *bots, "--out", out, *(set(options) & {"--no-sandbox"})
    arena(*command, *options, "--games", 3, "--rank-by", "score", cwd=tmp_path)
    before = standings(out), replays(out)
    make_old(out)
    arena("final", out, "--heats", 1)
    assert changes(arena(*command)) == []
    assert (standings(out), replays(out)) == before


def test_a_replay_of_another_game_does_not_count(tmp_path):
    command = "sheep", "voter", "grazer", "--seed", 1, "--games", 2
    arena("run", *command, "--set", "ticks=5", "--out", tmp_path / "short")
    out = tmp_path / "long"
    arena("run", *command, "--set", "ticks=50", "--out", out)
    before = standings(out)
    victim, = out.glob("replays/meadow-1-voter-*")
    for impostor in ("short/replays/meadow-1-voter-*", "long/replays/meadow-2-voter-*",
                     "long/replays/meadow-1-grazer-*"):
        shutil.copy(next(tmp_path.glob(impostor)), victim)
        assert "out of date" in arena("final", out, status=1).stderr
        assert newly_played(out, *command) == [victim.name]
        assert standings(out) == before


def test_the_final_refuses_after_an_interrupted_run(tmp_path, start):
    out, ada, began = tmp_path / "out", program(tmp_path / "ada.py"), tmp_path / "began"
    command = "run", "sheep", ada, "voter", "--no-sandbox", "--out", out
    arena(*command, "--games", 1, "--set", "ticks=2", "--set", "bank_ms=60000")
    program(ada, f"""
        if not os.path.exists({str(began)!r}):
            open({str(began)!r}, "w").close()
            time.sleep(60)""")
    running = start("parlor-arena", *command)
    wait_until(began.exists)
    running.kill()
    assert "did not finish" in arena("final", out, "--no-sandbox", status=1).stderr
    arena(*command)
    arena("final", out, "--no-sandbox", "--heats", 1)


def test_a_crash_before_the_first_move_is_played_again_and_a_later_one_on_request(tmp_path):
    out, library = tmp_path / "out", tmp_path / "library"
    early = program(tmp_path / "early.py", f"open({str(library)!r})", '"stay"')
    late = program(tmp_path / "Late.py", f"question['turn'] < 2 or open({str(library)!r})",
                   '"stay"')
    command = "sheep", early, late, "voter", "--games", 2, "--set", "ticks=4", "--no-sandbox"
    arena("run", *command, "--out", out)
    assert [standings(out)[name]["faults"] for name in ("early", "Late")] == [2, 2]
    library.touch()
    assert ["-early-" in name for name in newly_played(out, *command)] == [True] * 2
    assert [standings(out)[name]["faults"] for name in ("early", "Late")] == [0, 2]

    before = replays(out)
    assert "'lat'" in arena("run", *command, "--again", "late", "--again", "lat", "--out", out,
                            status=2).stderr
    assert replays(out) == before
    again = newly_played(out, *command, "--again", "late")
    assert ["-Late-" in name for name in again] == [True] * 2
    assert standings(out)["Late"]["faults"] == 0


def test_a_changed_or_added_entrant_plays_deals_that_no_page_has_shown(tmp_path):
    def deals(names):
        # A verified replay holds its seed in field 4, as 32 bytes before the seed's hash.
        files = [(out / "replays" / name).read_bytes() for name in names]
        starts = [next(at for at in range(len(file)) if file[at:at + 2] == b"\x22\x20"
                       and file[at + 34:at + 36] == b"\x2a\x20") for file in files]
        return [file[at + 2:at + 34] for file, at in zip(files, starts)]
    out, ada = tmp_path / "out", program(tmp_path / "ada.py")
    command = "pigtail", ada, "counter", "draw", "--games", 4, "--no-sandbox"
    shown = deals(newly_played(out, *command))
    assert len(shown) == 12 and all(shown.count(deal) == 2 for deal in shown)
    program(ada, "pass")
    later = deals(newly_played(out, *command, shutil.copy(ada, tmp_path / "twin.py")))
    assert len(later) == 20 and len(set(later)) == 10 and not set(later) & set(shown)
    run("parlor", "replay", next(out.glob("replays/*")), "--verify")


@pytest.mark.parametrize("damage", [
    {"games": 0}, {"maps": []}, {"maps": [{"map": "nowhere"}]}, {"rank_by": "luck"},
    {"settings": {"ticks": -1}}, {"entrants": []}, {"format": "cup"}])
def test_a_damaged_memory_is_refused(tmp_path, damage):
    command = "run", "sheep", "voter", "--out", tmp_path
    arena(*command, "--games", 1)
    write(tmp_path / "competition.json", json.dumps(manifest(tmp_path) | damage))
    assert "competition.json is damaged" in arena(*command, status=1).stderr
