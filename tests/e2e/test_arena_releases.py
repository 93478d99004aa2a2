"""A competition folder that an earlier release wrote opens whole, wherever it is copied to."""
import json
import shutil

import pytest

from arena_tools import arena, replays, standings
from harness import ROOT, run
from keep_release import COMPETITION_OPTIONS, COMPETITIONS


@pytest.fixture(params=sorted(ROOT.glob("tests/fixtures/*/competition")),
                ids=lambda path: path.parent.name)
def copy(request, tmp_path):
    return shutil.copytree(request.param, tmp_path / request.param.parent.name)


@pytest.mark.parametrize("repeats_options", [True, False])
@pytest.mark.parametrize("format", COMPETITIONS)
def test_a_run_keeps_its_games_and_gives_the_same_standings(copy, format, repeats_options):
    def lasting_games():
        return {name: time for name, time in replays(out).items() if "-broken-" not in name}
    out = copy / format
    kept, games, lasting = standings(out), replays(out), lasting_games()
    columns = (out / "standings.csv").read_text().splitlines()
    rank_by = json.loads((out / "standings.json").read_text()).get("rank_by", "score")
    shares_deals = format == "round-robin" and copy.name == "1.0.0"
    (out / "standings.json").unlink()
    options = *COMPETITION_OPTIONS, "--format", format
    done = arena("run", "sheep", *COMPETITIONS[format], *(options if repeats_options else ()),
                 "--out", format, cwd=copy)
    assert f"{len(games)} games, {len(lasting)} already played" in done.stdout
    assert "changed:" not in done.stderr
    assert ("tells a changed or added entrant" in done.stderr) == shares_deals
    assert set(replays(out)) == set(games) and lasting_games() == lasting
    assert json.loads((out / "standings.json").read_text())["rank_by"] == rank_by
    assert list(standings(out)) == list(kept)
    for name, row in standings(out).items():
        assert set(kept[name]) <= set(row)
        assert all(row[key] == kept[name][key] for key in ("rank", "score", "games", "faults"))
    for old, new in zip(columns, (out / "standings.csv").read_text().splitlines(), strict=True):
        assert new.split(",")[:5] == old.split(",")[:5]
    assert (out / "standings.csv").read_text().startswith(columns[0])
    assert "x = 1" in "".join(page.read_text() for page in out.glob("entrants/Åse*.html"))


def test_a_run_that_never_ended_says_that_its_terms_are_a_guess(tmp_path):
    copy = shutil.copytree(ROOT / "tests/fixtures/1.0.0/competition", tmp_path / "copy")
    for file in copy.glob("solo/standings.*"):
        file.unlink()
    done = arena("run", "sheep", "voter", "--games", 1, "--out", "solo", cwd=copy)
    assert done.stderr.count("never ended") == 1


def test_the_final_finds_its_entrants_and_settings(copy):
    arena("final", copy / "solo", "--top", 3, "--heats", 1, "--maps", copy / "maps")
    rows = standings(copy / "solo" / "live-final")
    assert set(rows) == {"voter", "Åse", "bob"} and not any(row["faults"] for row in rows.values())
    log, = (copy / "solo" / "live-final" / "logs").iterdir()
    assert "[turn 12]" in log.read_text() and "[turn 13]" not in log.read_text()


def test_the_final_refuses_a_run_that_was_interrupted(copy):
    next((copy / "solo" / "replays").glob("*-bob-*")).unlink()
    assert "out of date" in arena("final", copy / "solo", status=1).stderr


def test_the_replays_verify(copy):
    files = list(copy.glob("*/*/*.replay"))
    assert len(files) >= 20
    for file in files:
        run("parlor", "replay", file, "--verify")
