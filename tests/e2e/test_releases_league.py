"""A league that an earlier release stored opens whole, and goes on."""
import json
import shutil

import pytest

from harness import ROOT
from keep_release import describe_league
from league import RIGHT, Caller

pytest_plugins = ["league_fixtures"]


def cut_to(new, old):
    """The new value without the keys that have been added since."""
    if isinstance(new, dict) and isinstance(old, dict):
        return {key: cut_to(new[key], old[key]) for key in old if key in new}
    if isinstance(new, list) and isinstance(old, list) and len(new) == len(old):
        return list(map(cut_to, new, old))
    return new


@pytest.mark.parametrize("kept", [
    pytest.param(path, id=path.parent.name)
    for path in sorted(ROOT.glob("tests/fixtures/*/league"))])
def test_a_kept_league_opens_whole_and_goes_on(kept, start_league, tmp_path):
    notes = json.loads(kept.with_suffix(".json").read_text())
    league = start_league("sheep", folder=shutil.copytree(kept, tmp_path / "course"))
    assert cut_to(describe_league(league, notes["students"]), notes) == notes
    _, bo, _ = notes["students"]
    assert Caller(league, bo).hand_in(RIGHT)["version"] == 3
    league.close()
    assert {name: row["score"] for name, row in league.rows().items()} == \
        {"Wool": 12, "Bo": 12, "voter": 12}
