"""A failure of the machine slows a competition or stops it, and is never an entrant's result."""
import ctypes
import os
import resource
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from arena_tools import arena, standings, write
from harness import BIN, PATIENCE, command
from programs import check, python_bot


def test_few_descriptors_slow_a_competition_down(tmp_path):
    for number in range(3):
        python_bot(tmp_path / "entries" / f"bot{number}.py")
    arena("run", "sheep", tmp_path / "entries", "--games", 20, "--set", "ticks=5", "--jobs", 32,
          "--out", tmp_path / "out",
          preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256)))
    assert [(row["games"], row["faults"]) for row in standings(tmp_path / "out").values()] == \
        [(20, 0)] * 3


@pytest.fixture
def open_folder():
    """One that the sandbox's user can reach and write in."""
    with tempfile.TemporaryDirectory(dir="/tmp") as name:
        os.chmod(name, 0o777)
        yield Path(name)


def with_bubblewrap(folder, lines):
    """An environment in which bwrap runs these lines of shell first."""
    script = write(folder / "bwrap", f'#!/bin/sh\n{lines}\nexec {shutil.which("bwrap")} "$@"\n')
    script.chmod(0o755)
    return {**os.environ, "PATH": f"{folder}:{os.environ['PATH']}"}


NO_MEMORY = 'echo "bwrap: Creating new namespace failed: Cannot allocate memory" >&2; exit 1'
STAYS = "exec:while read question; do echo stay; done"


def test_a_game_that_the_machine_fails_once_is_played_again(tmp_path, open_folder):
    environment = with_bubblewrap(open_folder, f"""case "$*" in *question*)
        mkdir {open_folder}/failed 2>/dev/null && {{ {NO_MEMORY}; }};; esac""")
    arena("run", "sheep", STAYS, "--games", 3, "--set", "ticks=2", "--out", tmp_path,
          env=environment)
    assert (open_folder / "failed").exists()
    assert [(row["games"], row["faults"]) for row in standings(tmp_path).values()] == [(3, 0)]


def test_a_machine_that_keeps_failing_stops_the_run_with_the_cause(tmp_path, open_folder):
    environment = with_bubblewrap(open_folder, f'case "$*" in *question*) {NO_MEMORY};; esac')
    arguments = ("run", "sheep", STAYS, "--games", 3, "--set", "ticks=2", "--out", tmp_path)
    refusal = arena(*arguments, env=environment, status=1).stderr
    assert "against no entrant" in refusal and "Cannot allocate memory" in refusal
    arena(*arguments)
    assert [row["faults"] for row in standings(tmp_path).values()] == [0]


THREADS = """
    import threading
    for _ in range(30):
        threading.Thread(target=time.sleep, args=(600,), daemon=True).start()"""


@pytest.mark.skipif(os.geteuid() != 0, reason="it needs a user who has no other processes")
@pytest.mark.parametrize("options", [(), ("--no-sandbox",)])
def test_a_limit_on_processes_is_no_entrants_result(open_folder, options):
    for program in "parlor-arena", "parlor-server":
        shutil.copy(BIN / program, open_folder)
    user = 1_000_000 + os.getpid()
    bot = python_bot(open_folder / "threads.py", before=THREADS)

    def run_within(limit):
        return subprocess.run(
            [open_folder / "parlor-arena", "run", "sheep", bot, "--games=3", "--set", "ticks=2",
             "--jobs=3", "--out=out", *options], user=user, group=user, extra_groups=[],
            cwd=open_folder, env={**os.environ, "TMPDIR": "/tmp"}, capture_output=True, text=True,
            timeout=PATIENCE,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NPROC, (limit, 1000)))

    too_few = run_within(25)
    assert too_few.returncode == 1, too_few.stdout
    assert "against no entrant" in too_few.stderr and "no more processes" in too_few.stderr
    enough_for_one = run_within(85)
    assert enough_for_one.returncode == 0, enough_for_one.stderr
    assert [(row["games"], row["faults"]) for row in standings(open_folder / "out").values()] == \
        [(3, 0)]


def run_with_small_disk(disk, *arguments):
    disk.mkdir()
    return subprocess.run(
        ["bwrap", "--dev-bind", "/", "/", "--size", str(64 * 1024), "--tmpfs", disk,
         *command("parlor-arena", *arguments)],
        env={**os.environ, "TMPDIR": str(disk)}, capture_output=True, text=True, timeout=PATIENCE)


def test_a_full_disk_under_an_entrant_is_not_its_result(tmp_path):
    bot = python_bot(tmp_path / "writer.py", before="""
        import tempfile
        with tempfile.TemporaryFile() as file:
            file.write(bytes(1000000))""")
    arguments = ("run", "sheep", bot, "--games=2", "--set", "ticks=2", "--no-sandbox", "--out",
                 tmp_path / "out")
    done = run_with_small_disk(tmp_path / "disk", *arguments)
    assert done.returncode == 1, done.stdout
    assert "against no entrant" in done.stderr and "disk for temporary files is full" in done.stderr
    arena(*arguments)
    assert [(row["games"], row["faults"]) for row in standings(tmp_path / "out").values()] == \
        [(2, 0)]


def test_a_full_disk_under_the_results_stops_the_run_with_the_cause(tmp_path):
    done = run_with_small_disk(tmp_path / "disk", "run", "sheep", "random", "--games=40", "--set",
                               "ticks=2", "--no-sandbox", "--out", tmp_path / "disk" / "out")
    assert done.returncode == 1 and "No space left" in done.stderr, done.stderr
    assert "rank" not in done.stdout


def test_an_entrant_cannot_pass_its_own_failure_off_as_the_machines():
    assert "(crashed)" in check("sheep", f"exec:{NO_MEMORY}", "--sandbox")


def test_a_bubblewrap_that_is_too_old_is_named(open_folder):
    environment = with_bubblewrap(open_folder, """[ "$1" = --version ] && exec echo bubblewrap 0.6.1
        echo "bwrap: Unknown option --size" >&2; exit 1""")
    refusal = arena("check", "sheep", STAYS, "--sandbox", env=environment, status=1).stderr
    assert "bubblewrap 0.6.1 is too old" in refusal


@pytest.mark.skipif(os.geteuid() != 0, reason="an ordinary user may look into their own sandbox")
def test_a_sandbox_that_cannot_be_measured_does_not_start():
    def lose_right_to_trace():
        assert ctypes.CDLL(None).prctl(24, 19, 0, 0, 0) == 0  # PR_CAPBSET_DROP, CAP_SYS_PTRACE
    refusal = arena("check", "sheep", STAYS, "--sandbox", preexec_fn=lose_right_to_trace,
                    status=1).stderr
    assert "cannot measure" in refusal and "CAP_SYS_PTRACE" in refusal
