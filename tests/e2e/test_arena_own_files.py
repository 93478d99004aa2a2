"""The arena removes or replaces only what it wrote itself and nobody has changed since."""
import random
import shutil

import pytest

from arena_tools import arena, program, replays, standings, write
from harness import ROOT, wait_until

SHORT = "--games", 2, "--set", "ticks=5"


def contents(folder):
    return [path.read_bytes() for path in folder.rglob("*") if path.is_file()]


def outputs(folder):
    return [path for path in folder.rglob("[!.]*") if path.is_file()]


@pytest.fixture
def ada(tmp_path):
    return program(tmp_path / "ada.py", "print('thinking', file=sys.stderr)")


@pytest.fixture(params=["run", "match", "final"])
def repeat(request, tmp_path, ada):
    """Runs a command so that it has all of its outputs to replace, and returns their folder."""
    out = tmp_path / "out"

    def command():
        if request.param != "final" or not out.exists():
            ada.write_text(ada.read_text() + "# changed\n")
            first = ["match"] if request.param == "match" else ["run", "--no-sandbox"]
            done = arena(*first, "sheep", ada, "voter", *SHORT, "--out", out)
        if request.param == "final":
            return out / "live-final", arena("final", out, "--heats", 1, "--no-sandbox").stderr
        return out, done.stderr
    return command


def test_files_saved_beside_the_outputs_stay(repeat):
    out, _ = repeat()
    copies = {path.with_name(name): path.read_bytes() for path in outputs(out)
              for name in (path.stem + ".txt", path.name + ".bak", path.name + ".ABC123",
                           path.stem + ".old" + path.suffix)}
    for path, text in copies.items():
        path.write_bytes(text)
    assert "moved aside" not in repeat()[1]
    assert {path: path.read_bytes() for path in copies} == copies
    assert not (out / "kept").exists()


def test_no_changed_output_is_lost(repeat):
    out, _ = repeat()
    changed = []
    for blanks in b" ", b"  ":
        for path in outputs(out):
            if not {"kept", "set-aside"} & set(path.parts):
                changed.append(path.read_bytes() + blanks)
                path.write_bytes(changed[-1])
        assert "standings.csv has been changed, so it was moved aside to" in repeat()[1]
    assert set(changed) <= set(contents(out))
    assert (out / "kept" / "standings.1.csv").read_bytes().endswith(b"\n ")
    assert (out / "kept" / "standings.2.csv").read_bytes().endswith(b"\n  ")


def test_a_plot_replaces_only_an_unchanged_plot(tmp_path, ada):
    def plot(path, **options):
        return arena("match", "sheep", ada, *SHORT, "--plot", path, **options).stderr
    source, picture = ada.read_text(), tmp_path / "plot.svg"
    assert "not a picture" in plot(ada, status=2) and ada.read_text() == source
    assert "moved aside" not in plot(picture) + plot(picture)
    for number in 1, 2:
        picture.write_text(picture.read_text().replace("white", f"#00{number}"))
        assert f"moved aside to {tmp_path}/plot.{number}.svg" in plot(picture)
    assert "#001" in (tmp_path / "plot.1.svg").read_text()


def test_a_released_folders_standings_are_moved_aside_once(tmp_path):
    copy = shutil.copytree(ROOT / "tests/fixtures/1.0.0/competition", tmp_path / "copy")
    out = copy / "solo"
    graded = write(out / "standings.csv", "name,grade\nbob,A\n")
    write(out / "entrants" / "gone.html", '<meta name="generator" content="parlor-arena">')
    arguments = ("run", "sheep", "entries", "voter", "--maps", "maps", "--games", 2, "--set",
                 "ticks=12", "--out", out)
    assert "moved aside" in arena(*arguments, cwd=copy).stderr
    assert "moved aside" not in arena(*arguments, cwd=copy).stderr
    assert (out / "kept" / "standings.1.csv").read_text() == "name,grade\nbob,A\n"
    assert "grade\n" not in graded.read_text()
    assert (out / "kept" / "entrants" / "gone.1.html").exists()


def test_a_killed_run_still_knows_its_own_files(tmp_path, start):
    dice, record = random.Random(1), tmp_path / ".parlor-checksums"
    arguments = "run", "reverse", "greedy", "--out", tmp_path, "--games"
    arena(*arguments, 1)
    for games in 300, 20, 300, 150, 300:
        size, more = record.stat().st_size, dice.randrange(1, 20000)
        running = start("parlor-arena", *arguments, games)
        wait_until(lambda: abs(record.stat().st_size - size) > more
                   or running.popen.poll() is not None)
        running.kill()
        with open(record, "a") as torn:
            torn.write("0123")
    assert "moved aside" not in arena(*arguments, 40).stderr
    assert standings(tmp_path)["greedy"]["games"] == len(replays(tmp_path)) == 40
    assert len(list(tmp_path.glob("report/*.js"))) == 40
