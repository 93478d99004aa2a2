"""The sandbox's walls and caps, as `parlor-arena check --sandbox` meets them."""
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path

import pytest

from arena_tools import descendants, living_processes
from harness import BIN, PATIENCE, command, run, wait_until
from programs import STARTERS, check, clock, processes_with, python_bot, write

BRIEFLY = ("--sandbox", "--set", "ticks=3")
ORDINARY_USER = 54321


def sandboxed(bot, *arguments):
    return check("sheep", bot, *BRIEFLY, *arguments)


@pytest.mark.parametrize("starter", ["starter.py", "starter.js", "starter.c", "sauehjerne.py"])
def test_every_language_plays_inside(starter):
    assert "is ready to play" in sandboxed(STARTERS / starter)


def test_a_folder_sees_its_own_files_but_follows_no_link_out(tmp_path):
    write(tmp_path / "secret.txt", "the answers")
    write(tmp_path / "ada" / "data" / "move.txt", "stay\n").chmod(0o600)
    (tmp_path / "ada" / "link.txt").symlink_to(tmp_path / "secret.txt")
    write(tmp_path / "ada" / "run", """
        #!/bin/sh
        cat link.txt >/dev/stderr
        while read q; do cat data/move.txt; done </dev/stdin
        """, executable=True)
    output = sandboxed(tmp_path / "ada")
    assert "is ready to play" in output and "link.txt: No such file" in output


def test_a_rivals_file_is_out_of_sight_for_a_program_and_for_the_compiler(tmp_path):
    rival = write(tmp_path / "rival.py", "int the_plan;")
    spy = python_bot(tmp_path / "spy.py", before=f"""
        print("I see", os.listdir(), file=sys.stderr)
        open({str(rival)!r})""")
    output = sandboxed(spy)
    assert "I see ['spy.py']" in output and "(crashed)" in output and "only its own files" in output
    includer = write(tmp_path / "spy.c", f'#include "{rival}"\nint main(void) {{}}')
    assert "No such file" in sandboxed(includer)


def test_there_is_no_network(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        caller = python_bot(tmp_path / "caller.py", before=f"""
            import socket
            socket.create_connection({listener.getsockname()!r})""")
        output = sandboxed(caller)
        assert "(crashed)" in output and "has no network" in output
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
        assert "is ready to play" in check("sheep", caller, "--set", "ticks=1", "--no-sandbox")


def test_it_sees_none_of_our_environment_or_processes(tmp_path, monkeypatch):
    monkeypatch.setenv("TEACHERS_SECRET", "swordfish")
    output = sandboxed("exec:env >&2; cat /proc/*/cmdline /proc/*/environ >&2; id -u >&2; yes stay",
                       "--seed", "swordfish")
    assert "HOME=/tmp" in output and "swordfish" not in output and "| 0\n" not in output


FORKER = """
    for _ in range({}):
        if os.fork() == 0:
            time.sleep(60)
    time.sleep({})"""
GLUTTONS = """
    for _ in range(3):
        if os.fork() == 0:
            hoard = b"x" * (200 << 20)
            time.sleep(60)
    time.sleep(60)"""


@pytest.mark.parametrize("code, cause", [
    (FORKER.format(500, 60), "processes"),
    (GLUTTONS, "more than 512 MiB of memory"),
    ("hoard = b'x' * (4 << 30)", "limit on memory"),
    ("import mmap\nhoard = mmap.mmap(-1, 600 << 20, mmap.MAP_SHARED | mmap.MAP_POPULATE)\n"
     "time.sleep(60)", "more than 512 MiB of memory"),
    ("os.memfd_create('hoard')", "not implemented"),
    ("open('/tmp/hoard', 'wb').write(bytes(17 << 20))", "scratch space"),
    ("open('/dev/shm/hoard', 'wb').write(bytes(17 << 20))", "scratch space"),
    ("open('here', 'w')", "write only in /tmp"),
    ("open('/dev/hoard', 'w')", "write only in /tmp"),
    ("os.kill(os.getpid(), 11)", "Segmentation fault"),
], ids=range(10))
def test_a_cap_costs_the_game_and_is_named(tmp_path, code, cause):
    mark = f"greedy{os.getpid()}"
    take_name = f"open('/proc/self/comm', 'w').write({mark!r})\n"
    bot = python_bot(tmp_path / "greedy.py", before=take_name + textwrap.dedent(code))
    output = sandboxed(bot, *clock(15000))
    assert re.search(rf"Your bot is out \(crashed\).*{cause}", output), output
    wait_until(lambda: subprocess.run(["pgrep", "-x", mark]).returncode, "its processes to end")


def test_a_program_within_the_caps_plays(tmp_path):
    # The children share their parent's memory, which must count once.
    bot = python_bot(tmp_path / "modest.py", before="""
    open('/tmp/notes', 'wb').write(bytes(15 << 20))
    hoard = b"x" * (20 << 20)""" + FORKER.format(60, 0.2))
    assert "is ready to play" in sandboxed(bot)


def test_a_folder_past_the_limits_is_refused(tmp_path):
    write(tmp_path / "ada" / "run", "#!/bin/sh\nyes stay", executable=True)
    with open(tmp_path / "ada" / "film", "wb") as film:
        film.truncate(64 << 20)
    assert "more than 64 MiB" in sandboxed(tmp_path / "ada")
    (tmp_path / "ada" / "film").unlink()
    (tmp_path / "ada").joinpath(*"abcdefghijklmnopq").mkdir(parents=True)
    assert "more than 16 deep" in sandboxed(tmp_path / "ada")
    for number in range(4096):
        (tmp_path / "ada" / str(number)).touch()
    assert "more than 4096 files" in sandboxed(tmp_path / "ada")


def test_nothing_is_left_when_the_arena_is_killed(tmp_path, start):
    bot = python_bot(tmp_path / f"daemon{os.getpid()}.py", before="""
        if os.fork() == 0:
            os.setsid()
            os.execvp("sh", ["sh", "-c", "sleep 60; :", "hidden-" + os.path.basename(sys.argv[0])])
        time.sleep(60)""")
    arena = start("parlor-arena", "check", "sheep", bot, *BRIEFLY, *clock(60000))
    wait_until(lambda: processes_with("hidden-" + bot.name), "the bot to hide a process")
    family = descendants(arena.popen.pid)
    lines = [living_processes().get(process, (0, b""))[1].decode() for process in family]
    copy = Path(re.search(r"([^\0]*/parlor-\w+)\0/bot", "".join(lines))[1])
    assert copy.exists()
    arena.kill()
    wait_until(lambda: not living_processes().keys() & family and not copy.exists(),
               "all of it to go")


def test_no_zombie_is_left_to_an_init_that_does_not_reap():
    adopter = """if True:
        import ctypes, os, subprocess, sys
        ctypes.CDLL(None).prctl(36, 1)  # PR_SET_CHILD_SUBREAPER
        subprocess.run(sys.argv[1:], check=True)
        os.wait()"""
    arena = command("parlor-arena", "check", "pigtail", "exec:yes draw", "--sandbox")
    done = subprocess.run([sys.executable, "-c", adopter, *arena], capture_output=True, text=True,
                          timeout=PATIENCE)
    assert "is ready to play" in done.stdout and "No child processes" in done.stderr


def test_a_program_that_closes_its_stdout_and_sleeps_has_crashed(tmp_path):
    forked = python_bot(tmp_path / "closer.py", before="os.close(1); time.sleep(60)")
    for bot in forked, "exec:exec sleep 60 >&-":
        output = check("sheep", bot, *clock(300))
        assert "(crashed)" in output and "closed its stdout" in output
    assert "(timeout)" in check("sheep", "exec:exec sleep 60", *clock(300))


def test_a_sandbox_that_cannot_start_says_why(tmp_path):
    arguments = ("parlor-arena", "check", "sheep", "exec:yes stay", "--sandbox")
    environment = {**os.environ, "PATH": str(tmp_path)}
    refusal = run(*arguments, status=1, env=environment).stderr
    assert "bubblewrap" in refusal and "--no-sandbox" in refusal


@pytest.mark.parametrize("limit, told", [("--nofile=64", "64 open files (ulimit -n)"),
                                         ("--fsize=1024000", "1000 KiB in a file (ulimit -f)")])
def test_a_ulimit_below_the_sandboxs_own_is_named(tmp_path, limit, told):
    bot = write(tmp_path / "bot.py", "print('rock')")
    done = subprocess.run(["prlimit", limit, *command("parlor-arena", "run", "rps", bot, "random",
                                                      "--out", tmp_path / "out")],
                          capture_output=True, text=True, timeout=PATIENCE)
    assert done.returncode == 1 and told in done.stderr and "--no-sandbox" not in done.stderr


@pytest.mark.skipif(os.geteuid() != 0, reason="the other tests already run as an ordinary user")
def test_the_caps_hold_for_an_ordinary_user():
    with tempfile.TemporaryDirectory(dir="/tmp") as name:
        folder = Path(name)
        folder.chmod(0o755)
        for program in ("parlor-arena", "parlor-server"):
            shutil.copy(BIN / program, folder)
        for bot, words in [
            (shutil.copy(STARTERS / "starter.c", folder), "is ready to play"),
            (python_bot(folder / "forker.py", before=FORKER.format(500, 60)), "processes"),
            (python_bot(folder / "gluttons.py", before=GLUTTONS), "512 MiB of memory"),
        ]:
            done = subprocess.run(
                [folder / "parlor-arena", "check", "sheep", bot, *BRIEFLY, *clock(15000)],
                user=ORDINARY_USER, group=ORDINARY_USER, extra_groups=[], cwd=folder,
                env={**os.environ, "TMPDIR": "/tmp"}, capture_output=True, text=True,
                timeout=PATIENCE)
            assert words in done.stdout, done.stdout + done.stderr
