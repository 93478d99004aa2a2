"""Leagues, for tests that name this module in `pytest_plugins`."""
import pytest

from league import League
from programs import write


@pytest.fixture
def start_league(tmp_path):
    """start_league(game, *arguments, folder=) gives a League, which must stop cleanly."""
    leagues = []

    def start_one(*arguments, folder=tmp_path / "course", **options):
        leagues.append(League(folder, *arguments, **options))
        return leagues[-1]

    yield start_one
    for running in leagues:
        if running.popen.returncode is None:
            running.stop()


@pytest.fixture
def short_sheep(tmp_path):
    """The arguments of a quick league. Going right scores 15 in public, and 12 at the close."""
    lane = write(tmp_path / "lane.txt", "S*****.\n.......\n")
    secret = write(tmp_path / "secret.txt", "S**....\n.......\n")
    return ("sheep", "voter", "--maps", lane, "--hidden-maps", secret, "--set", "ticks=8",
            "--games", 4)


@pytest.fixture
def league(start_league, short_sheep):
    return start_league(*short_sheep)
