"""A league and its machine: restarts, kills, a full disk, workers and other computers."""
import http.client
import random
import resource
import shutil
import sys
import threading

from archives import unpacked
from arena_tools import standings
from harness import ROOT, Process, run, wait_until
from lan import HOST
from league import DOWN, RIGHT, Caller, brain, files
from programs import write
from redis_server import RedisServer
from test_https import fetch

pytest_plugins = ["league_fixtures"]


def test_a_restart_or_a_copy_goes_on_with_the_same_code_tokens_and_results(start_league, league,
                                                                           tmp_path):
    ada = league.join("Ada")
    ada.hand_in(RIGHT)
    ada.call("draft", {"files": files("# draft"), "base": 0})
    rows = league.settled("Ada", "voter")
    assert "Another league is running" in run("parlor-arena", "league", "sheep", "--out",
                                              league.folder, status=1).stderr
    shutil.copytree(league.folder, tmp_path / "copy")
    league.stop()
    assert "holds a league of sheep" in run("parlor-arena", "league", "rps", "--out",
                                            league.folder, status=2).stderr
    (tmp_path / "lane.txt").unlink()
    for folder in league.folder, tmp_path / "copy":
        again = start_league("sheep", folder=folder)
        assert (again.code, again.teacher.token) == (league.code, league.teacher.token)
        assert again.rows() == rows
        assert Caller(again, ada.token).call("draft")["files"] == files("# draft")


def test_a_backup_of_a_busy_league_has_all_that_was_acknowledged(start_league, league, tmp_path):
    ada = league.join("Ada")
    large = files(RIGHT) + files("0" * 3_000_000, "table.txt")  # it takes several steps
    ada.call("submissions", {"files": large})
    sender = threading.Thread(target=lambda: [ada.hand_in(DOWN) for _ in range(5)])
    sender.start()
    (tmp_path / "restored").mkdir()
    with league.teacher.open("teacher/league.db") as response:
        (tmp_path / "restored/league.db").write_bytes(response.read())
    sender.join()
    again = start_league("sheep", folder=tmp_path / "restored")
    assert again.code == league.code
    assert Caller(again, ada.token).call("version?number=1")["files"] == large


def test_a_copy_that_is_out_of_step_or_lacks_its_log_is_refused(league, tmp_path):
    def refusal(folder):
        return run("parlor-arena", "league", "sheep", "--out", folder, status=1).stderr

    def fold_the_log():
        league.teacher.call("teacher/remove", {"student": league.join("Gone").id})

    ada, copy = league.join("Ada"), tmp_path / "copy"
    fold_the_log()
    copy.mkdir()
    shutil.copy(league.folder / "league.db", copy)
    assert "league.db-wal is missing" in refusal(copy)
    ada.hand_in(RIGHT)
    fold_the_log()
    ada.call("nickname", {"nickname": "Wool"})
    shutil.copy(league.folder / "league.db-wal", copy)
    for _ in range(2):  # a refusal changes nothing
        assert "out of step" in refusal(copy)


def test_new_maps_are_played_anew(start_league, league, tmp_path):
    league.join("Ada").hand_in(RIGHT)
    league.settled("Ada")
    league.stop()
    league = start_league("sheep", "--maps", write(tmp_path / "lane.txt", "S*.....\n.......\n"))
    assert league.settled("Ada")["Ada"]["score"] == 11


def test_accepted_hand_ins_survive_kills_at_random_moments(start_league, short_sheep):
    dice, accepted = random.Random(1), {}

    def keep_handing_in(student):
        try:
            while True:
                text = f"# {student.token} {len(accepted)}\n{RIGHT}"
                accepted[student.token, student.hand_in(text)["version"]] = text
        except (OSError, http.client.HTTPException):
            pass

    arguments = *short_sheep, "--limit", "hand_ins_per_minute=100000"
    league = start_league(*arguments)
    tokens = [league.join(name).token for name in ("Ada", "Bo")]
    for _ in range(5):
        senders = [threading.Thread(target=keep_handing_in, args=[Caller(league, token)])
                   for token in tokens]
        enough = len(accepted) + dice.randint(1, 12)
        for sender in senders:
            sender.start()
        wait_until(lambda: len(accepted) >= enough, "hand-ins")
        league.kill()
        for sender in senders:
            sender.join()
        league = start_league(*arguments)
    for (token, version), text in accepted.items():
        assert Caller(league, token).call(f"version?number={version}")["files"] == files(text)
    assert league.settled("Ada", "Bo")["Ada"]["score"] == 15


def test_a_close_that_is_killed_goes_on(start_league, league):
    league.join("Ada").hand_in(brain("import time; time.sleep(0.02); return 'hoeyre'"))
    league.teacher.call("teacher/close", {})
    wait_until(lambda: (league.folder / "results/competition.json").exists(), "the close")
    league.kill()
    start_league("sheep").closed()
    assert standings(league.folder / "results")["Ada"]["score"] == 12


def test_a_full_disk_refuses_a_hand_in_and_keeps_the_others(league):
    ada = league.join("Ada")
    ada.hand_in(RIGHT)
    league.settled("Ada", "voter")
    # Small files can still be written, but the store cannot grow.
    most = (league.folder / "league.db-wal").stat().st_size
    resource.prlimit(league.popen.pid, resource.RLIMIT_FSIZE, (most, resource.RLIM_INFINITY))
    for request in ("submissions?file=a.py", DOWN.encode()), ("draft", {"files": files(DOWN)}):
        assert ada.refusal(*request).startswith("507 disk_full: The league's disk is full")
    assert ada.call("me")["version_count"] == 1 and league.rows()["Ada"]["score"] == 15
    assert ada.try_out(DOWN)["seats"][0]["score"] == 10
    resource.prlimit(league.popen.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    assert ada.hand_in(DOWN)["version"] == 2


def test_workers_add_to_the_machine_but_nothing_waits_for_them(start_league, short_sheep, start,
                                                               tmp_path, request):
    redis = RedisServer(tmp_path)
    request.addfinalizer(redis.close)
    league = start_league(*short_sheep, "--games", 300, "--queue", redis.url, "--jobs", 1)
    worker = start("parlor-arena", "worker", "--queue", redis.url, "--jobs", 1)
    ada = league.join("Ada")
    ada.hand_in(brain("import time; time.sleep(0.02); return 'hoeyre'"))
    wait_until(redis.holders, "a worker to take a game")
    worker.kill()
    league.stop()
    league = start_league("sheep", "--games", 5, "--queue", redis.url, "--jobs", 1)
    assert league.settled("Ada")["Ada"]["score"] == 15
    league.close()
    assert league.rows()["Ada"]["score"] == 12


def submit(script, *arguments, status=0):
    return Process([sys.executable, "-IS", script, *arguments, "--submit"],
                   cwd=script.parent).finish(status)


def test_a_student_hands_in_from_their_own_editor(league, tmp_path):
    script = write(tmp_path / "home/parlor_connect.py", league.stranger.call("/parlor_connect.py"))
    ada = league.join("Ada")
    link = ada.call("me")["link"]
    unpacked(script.parent, {
        "brain.py": brain("import way; return way.WAY"), "way.py": "from moves import WAY\n",
        "moves/__init__.py": "WAY = 'hoeyre'\n", "diary.py": "", "broken.py": brain("return ("),
        "sauehjerne.py": DOWN, "heir.py": "import sauehjerne\n" + RIGHT,
        "oblig/hjerne.py": DOWN, "oblig/.git/big": bytes(5_000_000)})
    said = submit(script, link, "brain.py")
    assert "version 1" in said and "ready to play" in said and "Place 1" in said
    assert {file["path"] for file in ada.call("version?number=1")["files"]} == \
        {"brain.py", "way.py", "moves/__init__.py"}
    assert "line 6" in submit(script, link, "broken.py", status=1)
    assert "hjerne.py plays" in submit(script, link, "oblig")
    assert "heir.py plays" in submit(script, link, "heir.py")
    assert "personal link" in submit(script, league.url, "brain.py", status=1)
    assert "not valid" in submit(script, link[:-1], "brain.py", status=1)
    assert "no file" in submit(script, link, "absent.py", status=1)
    assert ada.call("me")["version_count"] == 4


def test_other_computers_come_by_https_and_the_key_is_kept(host, guest, short_sheep, tmp_path):
    def serve():
        return host.serve("parlor-arena", "league", *short_sheep, "--out", tmp_path / "course",
                          "--lan")

    league, place = serve(), f"{HOST}:7890"
    entry = {"name": "Ada", "code": league.lines[-3].split()[-1]}
    assert league.lines[-2].startswith(f"teacher https://{place}/teacher#")
    assert fetch("/", tls=False, place=place).status == 307
    assert fetch("/api/join", entry, tls=False, place=place).status == 403
    token = fetch("/api/join", entry, place=place).text.split('"')[3]
    about = fetch("/api/league", place=place,
                  headers={"Authorization": f"Bearer {league.lines[-2].split('#')[1]}"})
    assert "the browser warns" in about.text
    script = write(tmp_path / "parlor_connect.py", fetch("/parlor_connect.py", place=place).text)
    league.kill()
    serve()
    assert "version 1" in submit(script, f"https://{place}/#{token}",
                                 ROOT / "bot/starters/sauehjerne.py")
