"""What a student can get at in a league, and its limits."""
import re
import select
import socket
from contextlib import ExitStack, suppress

import pytest

from archives import zipped
from harness import PATIENCE, ROOT, run
from league import RIGHT, Caller, brain, files

pytest_plugins = ["league_fixtures"]
# Read from the table, so that a new route cannot be left out.
ROUTES = [(path, ".is_post = true" in rest) for path, rest in re.findall(
    r'\{"(/api/[^"]+)"([^}]*)\}', (ROOT / "bot/arena/league/routes.c").read_text())]
OPEN_ROUTES = {"/api/welcome", "/api/join"}
BOARD_ROUTES = {"/api/league", "/api/standings", "/api/events"}
PROGRAM = """import json, sys
for line in sys.stdin:  # HUSH code
    print("HUSH print", file=sys.stderr)
    raise ValueError("HUSH error")
"""


def everything_for(reader, victim):
    """The answers of every route, asked plainly and with all that could point at the victim."""
    pointing = {"student": victim, "member": victim, "id": 1, "number": 1, "revision": 1}
    queries = ["", "?id=1&number=1&revision=1", "?id=2&number=2&revision=2",
               "?" + "&".join(f"{key}={value}" for key, value in pointing.items())]
    bodies = [{"version": 1, "a": {"version": 1}, "b": {"version": 2}, **pointing},
              {"files": files(RIGHT), "opponent": "Victim"},
              {"files": files(RIGHT), "map": "secret"}]
    answers = []
    for path, is_post in ROUTES:
        for query in queries:
            if path == "/api/events":
                with reader.open(path + query) as stream:
                    answers.append(stream.readline().decode())
            else:
                answers += [reader.ask(path + query, body)[1]
                            for body in (bodies if is_post else [None])]
    return "\n".join(answers)


def test_every_route_wants_the_right_token(league):
    ada = league.join("Ada")
    board = Caller(league, league.teacher.call("teacher/students")["board_link"].split("#")[1])
    assert len(ROUTES) > 25
    for path, is_post in ROUTES:
        request = path, {} if is_post else None
        if path not in OPEN_ROUTES:
            for token in None, "0" * 32, league.code, ada.token[:-1]:
                assert Caller(league, token).refusal(*request).startswith("401 unauthorized"), path
        if path not in OPEN_ROUTES | BOARD_ROUTES:
            assert board.refusal(*request).startswith("403 forbidden"), path
        if "/teacher/" in path:
            assert ada.refusal(*request).startswith("403 forbidden"), path


@pytest.mark.parametrize("game", ["sheep", "rps"])
def test_no_route_shows_anothers_code_prints_errors_or_name(start_league, short_sheep, game):
    arguments = short_sheep if game == "sheep" else ("rps", "random", "--games", 3, "--set",
                                                     "rounds=2")
    league = start_league(*arguments, "--limit", "tries_per_minute=1000",
                          "--limit", "hand_ins_per_minute=1000")
    victim, spy = league.join("Real HUSH"), league.join("Spy")
    victim.call("nickname", {"nickname": "Victim"})
    for draft in "# HUSH kept", "# HUSH draft":
        victim.call("draft", {"files": files(draft), "keep": True})
    victim.hand_in(PROGRAM, "HUSH.py")
    assert "HUSH print" in victim.call("try", {"version": 1})["log"]
    league.settled("Victim")
    secrets = ["HUSH", victim.token, league.teacher.token]
    assert "HUSH code" in league.teacher.ask(f"version?number=1&student={victim.id}")[1]

    spy.hand_in("import json, sys\nfor line in sys.stdin:\n"
                "    print(json.loads(line)['legal'][0], flush=True)\n")
    league.settled("Spy")
    seen = everything_for(spy, victim.id)
    for kept in spy.call("version?number=1")["kept_games"]:
        seen += spy.ask(f"game?id={kept['id']}")[1]
    assert "Victim" in seen
    assert [secret for secret in [*secrets, '"secret"', "S**...."] if secret in seen] == []

    league.close()
    own = "/" + spy.call("me")["result_url"]
    seen = everything_for(spy, victim.id) + spy.call(own)
    for file in "report.html", "grades.csv", "entrants/Victim.html", "../league.db":
        seen += spy.ask(own.replace("page.html", file))[1]
    assert [secret for secret in secrets if secret in seen] == []
    assert "HUSH error" in victim.call("/" + victim.call("me")["result_url"])


def test_a_brain_sees_neither_the_leagues_files_nor_its_address(league, tmp_path):
    host, port = league.address.split(":")
    game = league.join("Spy").try_out(brain(f"""import os, socket
        print([os.path.exists(path) for path in
               [{str(league.folder)!r}, {str(tmp_path / "secret.txt")!r}]],
              socket.socket().connect_ex(({host!r}, {port})) == 0)
        return ''"""))
    assert "[False, False] False" in game["log"]


def test_a_try_cannot_name_a_file_or_a_command(start_league, league, tmp_path):
    ada, secret = league.join("Ada"), str(tmp_path / "secret.txt")
    for key in "map", "map_text":
        assert ada.refusal("try", {"files": files(RIGHT), key: secret}).startswith("400 bad_map")
    bo = start_league("rps", "random", folder=tmp_path / "rps").join("Bo")
    assert "must be one of" in bo.refusal("try", {"files": files(RIGHT), "opponent": "exec:true"})


def test_a_league_refuses_to_start_without_the_sandbox(tmp_path):
    arguments = "parlor-arena", "league", "rps", "--out", tmp_path / "course"
    refusal = run(*arguments, status=1, env={"PATH": str(tmp_path)}).stderr
    assert "never runs uploaded code without it" in refusal and "--no-sandbox" not in refusal
    run(*arguments, "--no-sandbox", status=2)
    assert not (tmp_path / "course").exists()


def limited(start_league, short_sheep, **limits):
    return start_league(*short_sheep, *(f"--limit={key}={value}" for key, value in limits.items()))


def test_uploads_versions_and_disk_have_limits(start_league, short_sheep):
    league = limited(start_league, short_sheep, upload_kb=700, versions=2, student_mb=1)
    ada, padding = league.join("Ada"), "#" * 600_000 + "\n"
    assert "413 too_large: That is more than 700 KB" in ada.refusal(
        "submissions?file=a.py", (2 * padding + RIGHT).encode())
    for times, refusal in (2, "more than 700 KB"), (50, "too large"):
        assert refusal in ada.refusal("submissions?file=a.zip", zipped({"a.py": times * padding}))
    assert "at most 200 files" in ada.refusal(
        "submissions?file=a.zip", zipped({f"{number}.py": RIGHT for number in range(201)}))
    ada.hand_in(padding + RIGHT)
    assert "507 disk_full: Your versions would take more than your 1 MB" in ada.refusal(
        "submissions?file=a.py", (padding + RIGHT).encode())
    ada.hand_in(RIGHT)
    assert ada.refusal("submissions?file=a.py", RIGHT.encode()).startswith("409 too_many_versions")
    for draft in range(21):
        ada.call("draft", {"files": files(f"# {draft}"), "keep": True})
    assert ada.refusal("draft", {"files": files(""), "base": 0}).startswith("409 too_many_drafts")


def test_unfinished_uploads_cannot_fill_the_memory(league):
    host, port = league.address.split(":")
    request = b"POST /api/submissions HTTP/1.1\r\nContent-Length: 8000001\r\n\r\n" + bytes(8000000)
    with ExitStack() as stack:
        senders = [stack.enter_context(socket.create_connection((host, port))) for _ in range(14)]
        for sender in senders:
            with suppress(ConnectionError):
                sender.sendall(request)
        # Sooner than the 30 seconds after which all are cut off.
        assert 0 < len(select.select(senders, [], [], PATIENCE / 3)[0]) < len(senders)
        league.join("Ada").hand_in(RIGHT)


def test_rates_guesses_and_the_class_have_limits(start_league, short_sheep):
    league = limited(start_league, short_sheep, hand_ins_per_minute=1, tries_per_minute=1,
                     guesses_per_minute=1, students=2)
    ada, bo = league.join("Ada"), league.join("Bo")
    for student in ada, bo:
        student.hand_in(RIGHT)
        assert "429 too_fast: The limit on hand-ins is 1 a minute" in student.refusal(
            "submissions?file=a.py", RIGHT.encode())
    ada.call("comparison", {"a": {"version": 1}, "b": {"version": 1}})
    assert ada.refusal("try", {"version": 1}).startswith("429 too_fast")
    codes = [league.stranger.refusal("join", {"name": "Cy", "code": code}).split(":")[0]
             for code in (league.code, "AAAAAAAA", "BBBBBBBB", league.code)]
    assert codes == ["409 league_full", "403 wrong_code", "429 too_fast", "429 too_fast"]
