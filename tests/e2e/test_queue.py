"""parlor-arena run --queue and parlor-arena worker, on a real Redis."""
import signal
import socket
import struct
import subprocess

import pytest

from archives import GOOD, RIGHT, compete, save, scores, zipped
from arena_tools import PICTURE, arena, course_brain, log_of, program, replays, standings, write
from harness import ROOT, wait_until
from redis_server import PASSWORD, RedisServer, reserve_port
from test_course_brains import brain

SMALL = "run", "pigtail", "counter", "random", "--games", 2, "--seed", 7
ONE_POINT, HALF_A_POINT = struct.pack("<d", 1), struct.pack("<d", 0.5)


@pytest.fixture
def redis(tmp_path):
    server = RedisServer(tmp_path)
    yield server
    server.close()


@pytest.fixture
def start_worker(start, redis):
    def start_one(*arguments):
        worker = start("parlor-arena", "worker", "--queue", redis.url, "--jobs", 1, *arguments)
        worker.name = worker.expect("is waiting for games").split()[1]
        return worker

    return start_one


@pytest.fixture
def slow_contest(tmp_path):
    """36 games, each of which takes a while but little work."""
    for name, throw in ("rocky", "rock"), ("papery", "paper"):
        write(tmp_path / name / "run",
              f"#!/bin/sh\nwhile read line; do sleep 0.03; echo {throw}; done\n").chmod(0o755)
    return ("run", "rps", tmp_path / "rocky", tmp_path / "papery", "random", "--games", 12,
            "--set", "rounds=5", "--seed", 7)


def assert_same_as_a_local_run(contest, out):
    local = out.with_name("local")
    arena(*contest, "--out", local, "--jobs", 8)
    assert standings(out) == standings(local)
    assert replays(out).keys() == replays(local).keys()


def result_message(replay):
    """What a worker would hand in for the first job."""
    record = "".join(f"\\{byte:03o}" for byte in replay.partition(b"\n")[2])
    text = f'ticket: 1 worker: "mock" record: "{record}" logs: "" logs: ""'
    return subprocess.run(["protoc", "--encode=parlor.QueueResult", "queue.proto"], check=True,
                          input=text.encode(), cwd=ROOT / "proto", capture_output=True).stdout


def test_a_worker_plays_what_came_out_of_an_export(tmp_path, redis, start_worker):
    start_worker()
    export = zipped({"ada_101_501_a.zip": zipped({"oblig/hjerne.py": GOOD})})
    compete(tmp_path, save(tmp_path / "export.zip", export), "--queue", redis.url)
    assert scores(tmp_path) == {"ada": RIGHT}


def test_games_of_a_killed_and_a_stopped_worker_go_to_the_third(
        tmp_path, start, redis, start_worker, slow_contest):
    out = tmp_path / "out"
    killed, stopped, survivor = start_worker(), start_worker(), start_worker()
    coordinator = start("parlor-arena", *slow_contest, "--out", out, "--queue", redis.url)
    wait_until(lambda: replays(out) and {killed.name, stopped.name} <= redis.holders())
    stopped.popen.send_signal(signal.SIGSTOP)
    killed.kill()
    assert {killed.name, stopped.name} & redis.holders()

    coordinator.finish()
    assert_same_as_a_local_run(slow_contest, out)
    survivor.expect("left the competition")
    assert redis.ask("KEYS", "*") == []
    survivor.popen.terminate()
    survivor.finish()

    stopped.popen.send_signal(signal.SIGCONT)
    arena(*SMALL, "--out", tmp_path / "next", "--queue", redis.url)


def test_restarts_of_redis_and_the_coordinator_lose_nothing(
        tmp_path, start, redis, start_worker, slow_contest):
    out = tmp_path / "out"
    arguments = *slow_contest, "--out", out, "--queue", redis.url
    start_worker("--jobs", 2)
    coordinator = start("parlor-arena", *arguments)

    def wait_for_more_games():
        before = len(replays(out))
        wait_until(lambda: len(replays(out)) > before + 1)

    wait_for_more_games()
    redis.process.kill()
    coordinator.expect("Lost Redis")
    redis.start()
    wait_for_more_games()
    redis.ask("FLUSHALL")
    coordinator.expect("publishing them again")
    wait_for_more_games()
    coordinator.kill()
    kept = replays(out)

    assert "already played" in arena(*arguments).stdout
    assert len(kept.items() - replays(out).items()) <= 1  # the one that was being written
    assert_same_as_a_local_run(slow_contest, out)


@pytest.mark.parametrize("loss", [("DEL", "{}"), ("XGROUP", "DESTROY", "{}", "workers")])
def test_a_lost_jobs_stream_is_published_again(tmp_path, start, redis, start_worker, loss):
    coordinator = start("parlor-arena", *SMALL, "--out", tmp_path / "out", "--queue", redis.url)
    jobs = wait_until(lambda: redis.key("jobs"))
    redis.ask(*(word.format(jobs) for word in loss))
    start_worker()
    assert "publishing them again" in coordinator.finish()


def test_a_dead_workers_games_are_found_behind_those_of_a_live_one(tmp_path, start, redis,
                                                                   start_worker):
    out = tmp_path / "out"
    start("parlor-arena", "run", "pigtail", "counter", "random", "--games", 60, "--out", out,
          "--queue", redis.url.replace("lease=2", "lease=3600"))
    jobs = wait_until(lambda: redis.key("jobs"))
    wait_until(lambda: redis.ask("XLEN", jobs) >= 60)
    redis.raw("XREADGROUP", "GROUP", "workers", "alive", "STREAMS", jobs, ">")
    redis.raw("XCLAIM", jobs, "workers", "dead", 0, "59-0", "60-0", "IDLE", 3_600_001, "JUSTID")
    start_worker()
    wait_until(lambda: len(replays(out)) == 2, "the dead worker's games")


def test_a_redis_that_is_too_old_is_named(tmp_path, start):
    with socket.create_server(("127.0.0.1", 0)) as mock:
        url = f"redis://127.0.0.1:{mock.getsockname()[1]}"
        worker = start("parlor-arena", "worker", "--queue", url)
        with mock.accept()[0] as connection:
            connection.recv(1024)
            connection.sendall(b"*4\r\n$6\r\nserver\r\n$5\r\nredis\r\n"
                               b"$7\r\nversion\r\n$6\r\n6.0.16\r\n+OK\r\n")
            assert "too old: it is version 6.0.16, and the queue takes 6.2" in worker.finish(1)


def test_entrants_maps_and_logs_travel_through_redis(tmp_path, start, redis, start_worker):
    entries, maps, out = tmp_path / "entries", tmp_path / "maps", tmp_path / "out"
    course_brain(entries / "Åse" / "oblig 8" / "sauehjerne.py")
    program(entries / "ada.py", answer='"down"')
    write(entries / "broken.c", "int main( {")
    write(maps / "small.txt", PICTURE)
    contest = ("run", "sheep", entries, "grazer", "--maps", maps, "--maps", "random", "--games", 1,
               "--set", "ticks=6", "--seed", 7)
    coordinator = start("parlor-arena", *contest, "--out", out, "--queue", redis.url)
    coordinator.expect("The games are queued")
    for folder in entries, maps:
        folder.rename(folder.with_suffix(".hidden"))
    start_worker()
    coordinator.finish()
    for folder in entries, maps:
        folder.with_suffix(".hidden").rename(folder)

    assert_same_as_a_local_run(contest, out)
    assert "[turn 6] tenker\n" in log_of(out, "Ase")
    assert standings(out)["broken"]["faults"] == 2 and "error" in log_of(out, "broken")


def test_wrong_results_are_rejected_and_a_repeated_one_counts_once(
        tmp_path, start, redis, start_worker):
    out = tmp_path / "out"
    coordinator = start("parlor-arena", *SMALL, "--out", out, "--queue", redis.url)
    wait_until(lambda: redis.key("jobs") and redis.ask("XLEN", redis.key("jobs")) == 2)
    arena(*SMALL, "--out", tmp_path / "honest")
    first, second = (path.read_bytes() for path in sorted(tmp_path.glob("honest/replays/*")))

    def hand_in(replay):
        redis.raw("-x", "XADD", redis.key("results"), "*", "result", input=result_message(replay))

    redis.ask("XADD", redis.key("results"), "*", "result", "nonsense")
    coordinator.expect("cannot be read")
    hand_in(second)
    coordinator.expect("from worker mock. It seats other entrants")
    hand_in(first.replace(ONE_POINT, HALF_A_POINT))
    coordinator.expect("Rejected a result from worker mock")
    assert not replays(out)
    hand_in(first)
    hand_in(first)
    wait_until(lambda: redis.ask("XLEN", redis.key("results")) == 0)
    assert len(replays(out)) == 1 and coordinator.popen.poll() is None

    start_worker()
    coordinator.finish()
    assert standings(out) == standings(tmp_path / "honest")


@pytest.fixture(params=["run", "worker"])
def failure(request, tmp_path):
    """Gives the error of either side for a URL."""
    side = ("worker",) if request.param == "worker" else (*SMALL, "--out", tmp_path / "out")
    return lambda url, status=1: arena(*side, "--queue", url, status=status).stderr


def test_a_wrong_or_missing_password_is_named_and_not_shown(redis, failure, monkeypatch):
    monkeypatch.delenv("REDISCLI_AUTH", raising=False)
    error = failure(f"redis://:guess@{redis.place}")
    assert f"Redis at {redis.place} refused the password" in error and ":guess" not in error
    assert "wants a password" in failure(f"redis://{redis.place}")


def test_an_absent_redis_is_named(failure):
    with reserve_port() as unused:
        place = f"127.0.0.1:{unused.getsockname()[1]}"
        assert f"Redis at {place} cannot be reached" in failure(f"redis://{place}")


def test_a_malformed_url_is_bad_usage(redis, failure):
    assert "--queue takes redis[s]://" in failure(redis.place, status=2)
    assert "write @ as %40" in failure(f"redis://:{PASSWORD}@{redis.place}", status=2)
    assert "lease=SECONDS" in failure(f"redis://{redis.place}?lease=0", status=2)


def test_a_worker_of_another_version_names_both(redis, monkeypatch):
    monkeypatch.setenv("REDISCLI_AUTH", PASSWORD)
    redis.ask("SET", "parlor:session", "0.9.0 whatever that version wrote")
    error = arena("worker", "--queue", f"redis://{redis.place}", status=1).stderr
    ours = arena("--version").stdout.split()[-1]
    assert f"version 0.9.0, and this worker is version {ours}" in error


def test_a_worker_without_a_sandbox_refuses_a_sandboxed_competition(
        tmp_path, start, redis, start_worker, slow_contest):
    start("parlor-arena", *slow_contest, "--out", tmp_path / "out", "--queue", redis.url)
    assert "held in the sandbox" in start_worker("--no-sandbox").finish(status=1)


def test_a_command_cannot_be_sent(tmp_path, redis):
    error = arena("run", "rps", "random", "exec:yes rock", "--out", tmp_path / "out", "--queue",
                  redis.url, status=2).stderr
    assert "cannot be sent to workers" in error


def test_lost_moves_come_back_from_a_worker(tmp_path, redis, start_worker):
    bot = write(tmp_path / "slips.py", brain("return 'nord' if brett.runde() == 11 else ''"))
    start_worker()
    done = arena("run", "sheep", bot, "--games", 2, "--set", "ticks=3", "--out", tmp_path / "out",
                 "--queue", redis.url)
    assert standings(tmp_path / "out")["slips"]["errors"] == 2 and "line 5" in done.stdout
