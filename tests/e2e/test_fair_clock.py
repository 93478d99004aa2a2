"""A bot is charged for its own time, whatever its rival and the rest of the machine do."""
import os
import subprocess
import uuid

import pytest

from arena_tools import arena, match_json, processes_marked, standings
from programs import python_bot

THINK = """
    began = time.process_time()
    while time.process_time() - began < {}:
        pass"""
PONDER = """
    for _ in range(8):
        if os.fork() == 0:
            os.setsid()
            if os.fork():
                os._exit(0)
            while True:
                pass"""
CLOCK = ("--set", "move_ms=150", "--set", "bank_ms=200")
CORE = {min(os.sched_getaffinity(0))}


def on_one_core():
    os.sched_setaffinity(0, CORE)


def faults(folder):
    return {name: row["faults"] for name, row in standings(folder).items()}


def test_standings_are_the_same_beside_eight_busy_processes(tmp_path):
    entries = tmp_path / "entries"
    python_bot(entries / "steady.py", each_turn=THINK.format(0.06))
    python_bot(entries / "napper.py", each_turn="time.sleep(0.03)")
    python_bot(entries / "sleeper.py", each_turn="time.sleep(60)")
    python_bot(entries / "slow.py", each_turn=THINK.format(0.45))

    def play(out):
        arena("run", "sheep", entries, "--games", 1, "--set", "ticks=2", *CLOCK, "--seed", "load",
              "--out", out, preexec_fn=on_one_core, timeout=120)
        return (out / "standings.json").read_bytes()

    quiet = play(tmp_path / "quiet")
    busy = [subprocess.Popen(["sh", "-c", "while :; do :; done"], preexec_fn=on_one_core)
            for _ in range(8)]
    try:
        assert play(tmp_path / "busy") == quiet
    finally:
        for process in busy:
            process.kill()
            process.wait()
    assert faults(tmp_path / "busy") == {"steady": 0, "napper": 0, "sleeper": 1, "slow": 1}


@pytest.mark.parametrize("walls", [(), ("--no-sandbox",)])
def test_thinking_out_of_turn_costs_the_thinker_and_not_its_rival(tmp_path, walls):
    steady = python_bot(tmp_path / "steady.py", each_turn=THINK.format(0.06))
    ponders = python_bot(tmp_path / "ponders.py", before=PONDER)
    out = tmp_path / "out"
    arena("run", "rps", steady, ponders, "--games", 1, "--set", "rounds=40", *CLOCK, *walls,
          "--out", out, preexec_fn=on_one_core, timeout=120)
    assert faults(out)["steady"] == 0 and faults(out)["ponders"] > 0


def test_a_detached_child_does_not_outlive_a_match(tmp_path):
    mark = uuid.uuid4().hex
    parent = python_bot(tmp_path / "parent.py", before=f"""
        import subprocess
        subprocess.run(["sh", "-c", "(sleep 300; : {mark}) &"], start_new_session=True)""")
    match_json("rps", parent, "random", "--games", 1, "--set", "rounds=2")
    assert not processes_marked(mark)
