"""What a teacher does with a league: roster, deadline, freeze, removal and the close."""
import csv
import io
import shutil
import time

from arena_tools import arena, standings
from harness import run
from league import DOWN, RIGHT, Caller, brain, files
from programs import write

pytest_plugins = ["league_fixtures"]
PAST, FUTURE = 1_600_000_000_000, 4_000_000_000_000
HAND_IN = "submissions?file=brain.py", RIGHT.encode()


def rows_of(text):
    return {row["name"]: row for row in csv.DictReader(io.StringIO(text.lstrip("\ufeff")))}


def files_holding(folder, text):
    return [path.name for path in folder.rglob("*")
            if text in path.name or path.is_file() and text.encode() in path.read_bytes()]


def test_a_roster_admits_by_personal_links_and_can_grow(start_league, short_sheep, tmp_path):
    roster = write(tmp_path / "class.csv", "name;id\nAda;a1\nBo;b2\nBo;b3\n")
    league = start_league(*short_sheep, "--roster", roster)
    assert league.stranger.refusal("join", {"name": "Cy", "code": league.code}) \
        .startswith("403 roster_only")
    links = rows_of(league.teacher.call("teacher/links.csv"))
    assert [row["id"] for row in links.values()] == ["a1", "b2", "b3"]
    Caller(league, links["Ada"]["link"].split("#")[1]).hand_in(RIGHT)
    league.teacher.call("teacher/remove", {"student": league.students()["Bo"]["id"]})
    league.stop()

    write(roster, "name;id\nDi;d4\n" + roster.read_text().split("\n", 1)[1])
    league = start_league("sheep", "--roster", roster)
    league.teacher.call("teacher/add", {"name": "=Late"})
    grades = rows_of(league.stranger.call("/" + league.close()["grades_url"]))
    assert {row["id"]: row["score"] and float(row["score"]) for row in grades.values()} == \
        {"a1": 12, "b3": "", "d4": "", "": ""}
    assert "=Late" not in grades


def test_a_roster_that_gains_or_loses_columns_has_the_same_students(start_league, tmp_path):
    def students_after(text):
        league = start_league("rps", "random", "--roster", write(tmp_path / "class.csv", text))
        links = rows_of(league.teacher.call("teacher/links.csv"))
        league.stop()
        return {name: (row["id"], row["link"].split("#")[1]) for name, row in links.items()}

    first = students_after("name\nAda\nBo\n")
    both = {"Ada": ("a1", first["Ada"][1]), "Bo": ("b2", first["Bo"][1])}
    for text in "name,id\nAda,a1\nBo,b2\n", "name\nAda\nBo\n", \
            "username,name,id\nada,Ada,a1\nbo,Bo,b2\n":
        assert students_after(text) == both
    assert list(students_after("name,id\nBo,b3\n")) == ["Ada", "Bo", "Bo (b3)"]


def test_hidden_maps_that_are_public_are_pointed_out(start_league, short_sheep, tmp_path):
    assert "nothing would be hidden" in run(
        "parlor-arena", "league", *short_sheep, "--maps", tmp_path / "secret.txt",
        "--out", tmp_path / "course", status=2).stderr
    league = start_league(*short_sheep, "--hidden-maps", tmp_path / "lane.txt")
    assert "The hidden map lane is also a public one" in "".join(league.lines)


def test_the_deadline_stops_hand_ins_until_it_is_extended(start_league, short_sheep):
    league = start_league(*short_sheep, "--deadline", "2020-06-01 23:30+02:00")
    ada, bo = league.join("Ada"), league.join("Bo")
    assert ada.call("league")["deadline"] == 1591047000000
    assert ada.refusal(*HAND_IN).startswith("409 past_deadline")
    assert ada.try_out(RIGHT)["seats"][0]["score"] == 15
    league.teacher.call("teacher/deadline", {"deadline": FUTURE, "student": ada.id})
    ada.call(*HAND_IN)
    assert bo.refusal(*HAND_IN).startswith("409 past_deadline")
    league.teacher.call("teacher/deadline", {"deadline": None, "student": ada.id})
    assert ada.refusal("choose", {"version": 1}).startswith("409 past_deadline")
    assert "milliseconds" in league.teacher.refusal("teacher/deadline", {"deadline": time.time()})
    league.teacher.call("teacher/deadline", {"deadline": FUTURE})
    league.stop()
    # The same command must not undo what the teacher has decided since.
    Caller(start_league(*short_sheep, "--deadline", "2020-06-01 23:30+02:00"), bo.token) \
        .call(*HAND_IN)


def test_a_deadline_that_cannot_be_read_is_refused(tmp_path):
    for text in "01/02/2027", "2027-02-30", "friday":
        assert "--deadline takes" in run("parlor-arena", "league", "rps", "--out", tmp_path,
                                         "--deadline", text, status=2).stderr


def test_a_frozen_board_moves_only_for_the_teacher(start_league, league):
    ada, bo = league.join("Ada"), league.join("Bo")
    ada.hand_in(DOWN)
    before = league.settled("Ada", "voter")
    league.teacher.call("teacher/freeze", {"frozen": True})
    bo.hand_in(RIGHT)
    league.settled("Bo")
    assert league.rows(ada) == before and bo.call("me")["place"] is None
    league.stop()
    league = start_league("sheep")
    assert league.rows(Caller(league, ada.token)) == before
    league.teacher.call("teacher/freeze", {"frozen": False})
    assert league.rows(Caller(league, ada.token))["Bo"]["rank"] == 1


def test_a_new_link_ends_the_old_one_and_its_stream(league):
    ada = league.join("Ada")
    with ada.open("events") as stream:
        link = league.teacher.call("teacher/new-link", {"student": ada.id})["link"]
        assert stream.read().startswith(b"data:")
    assert ada.refusal("me").startswith("401")
    assert Caller(league, link.split("#")[1]).call("me")["name"] == "Ada"


def test_a_removed_student_leaves_nothing_before_or_after_the_close(league):
    students = {name: league.join(name) for name in ("Quiller", "Zebedee", "Ada")}
    for name, student in students.items():
        student.call("draft", {"files": files(f"# {name}"), "base": 0})
        student.hand_in(brain(f"print('{name}'); return '{name}'"))
        student.call("try", {"version": 1})
    league.settled(*students)
    league.teacher.call("teacher/freeze", {"frozen": True})
    assert files_holding(league.folder, "Quiller")
    league.teacher.call("teacher/remove", {"student": students["Quiller"].id})
    assert files_holding(league.folder, "Quiller") == []
    assert students["Quiller"].refusal("me").startswith("401")
    assert "Quiller" not in league.rows(students["Ada"])

    league.close()
    arena("final", league.folder / "results", "--heats", 1)
    league.teacher.call("teacher/remove", {"student": students["Zebedee"].id})
    league.closed()
    assert files_holding(league.folder, "Zebedee") == []
    assert set(league.rows()) == {"Ada", "voter"}


def test_the_close_leaves_an_ordinary_competition(start_league, league, tmp_path):
    ada, bo, idle = league.join("Ada"), league.join("Bo"), league.join("Idle")
    ada.call("nickname", {"nickname": "Wool"})
    for student in ada, bo:
        student.hand_in(RIGHT)
        student.hand_in(DOWN)
    ada.call("choose", {"version": 1})
    close = league.close()
    results = league.folder / "results"
    assert close["folder"] == str(results)
    scores = {name: row["score"] for name, row in standings(results).items()}
    assert scores == {"Wool": 12, "voter": 12, "Bo": 10}
    assert scores == {name: row["score"] for name, row in league.rows(idle).items()}
    assert set(rows_of((results / "grades.csv").read_text())) == {"Ada", "Bo", "Idle"}
    assert "showReport" in league.stranger.call("/" + close["report_url"])
    assert '"secret"' in league.stranger.call("/" + ada.call("me")["result_url"])
    assert idle.call("me")["result_url"] is None
    assert ada.refusal(*HAND_IN).startswith("409 closed")
    league.stop()

    moved = shutil.move(league.folder, tmp_path / "moved")
    assert "Wool" in arena("final", moved / "results", "--heats", 1).stdout
    assert "is closed" in run("parlor-arena", "league", "sheep", "--games", 9, "--out", moved,
                              status=2).stderr
    assert start_league("sheep", folder=moved).rows()["Wool"]["score"] == 12


def test_the_deciding_deals_are_none_that_were_played_before(start_league, short_sheep):
    league = start_league(*short_sheep[:4], "--set", "ticks=1", "--games", 3)
    ada = league.join("Ada")
    ada.hand_in(brain("import random; print('dice', random.random()); return ''"))
    league.settled("Ada")
    seen = {ada.call(f"game?id={kept['id']}")["log"].split()[-1]
            for kept in ada.call("version?number=1")["kept_games"]}
    league.close()
    deciding = {path.read_text().split()[-1] for path in league.folder.glob("results/logs/*Ada*")}
    assert len(seen) == len(deciding) == 3 and not seen & deciding


def test_a_league_with_nobody_in_it_closes(start_league):
    start_league("rps", "random", "--set", "rounds=1").close()
