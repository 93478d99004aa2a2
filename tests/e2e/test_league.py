"""A student's way through the league's API."""
from league import brain

pytest_plugins = ["league_fixtures"]
RIGHT, DOWN = brain("return 'hoeyre'"), brain("return 'ned'")


def test_a_student_joins_hands_in_and_is_ranked(league):
    assert league.lines[-1].startswith("listening on")
    ada, bo = league.join("Ada"), league.join("Bo")
    assert ada.hand_in(RIGHT) == {"version": 1, "file": "brain.py", "remarks": []}
    bo.hand_in(DOWN)
    rows = league.settled("Ada", "Bo", "voter")
    assert (rows["Ada"]["score"], rows["Ada"]["games"], rows["Ada"]["rank"]) == (15, 4, 1)
    assert (rows["Bo"]["score"], rows["Bo"]["rank"]) == (10, 3)
    assert rows["voter"]["built_in"] and not rows["Ada"]["built_in"]
    assert ada.call("me")["place"] == rows["Ada"]
    assert ada.latest("check")["verdict"] == "ready"
