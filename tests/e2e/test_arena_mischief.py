"""A competition in the sandbox, in which every entrant but one misbehaves."""
import socket
import uuid

import pytest

from arena_tools import (PICTURE, arena, descendants, living_processes, log_of, processes_marked,
                         program, standings, write)
from harness import wait_until


def leave_a_child(mark):
    return ("import subprocess; subprocess.Popen(['sh', '-c', 'sleep 300; : " + mark
            + "'], start_new_session=True)")


def test_mischief_costs_only_its_own_game(tmp_path):
    entries, out, mark = tmp_path / "entries", tmp_path / "out", uuid.uuid4().hex
    listener = socket.create_server(("127.0.0.1", 0))
    listener.setblocking(False)
    honest = program(entries / "honest.py", answer='"right"')
    cases = {
        "crasher": ("1 / 0", "crashed", "ZeroDivisionError"),
        "sleeper": ("time.sleep(300)", "timeout", "still busy"),
        "unflushed": ("print('stay'); continue", "timeout", "did not flush"),
        "babbler": ("while True: print('baa ' * 10)", "illegal", "baa"),
        "forker": (f"while True: {leave_a_child(mark)}", "crashed", "processes"),
        "glutton": ("hoard = [b'x' * 2 ** 24 for _ in range(200)]", "crashed", "memory"),
        "caller": (f"import socket; socket.create_connection({listener.getsockname()})",
                   "crashed", "network"),
        "spy": (f"open({str(honest)!r})", "crashed", "honest.py"),
        "peeker": (f"open({str(out / 'competition.json')!r})", "crashed", "competition.json"),
        "moaner": ("print('oh ' * 500000, file=sys.stderr)", None, "oh oh"),
        "parent": (leave_a_child(mark), None, ""),
    }
    for name, (each_turn, _, _) in cases.items():
        program(entries / f"{name}.py", each_turn, '"stay"')
    write(entries / "uncompiled.c", "int main(void) { return missing; }\n")
    cases["uncompiled"] = None, "crashed", "missing"

    output = arena("run", "sheep", entries, "--maps", write(tmp_path / "map.txt", PICTURE), "--out",
                   out, "--games", 1, "--set", "ticks=4", "--set", "bank_ms=1500",
                   "--jobs", 3).stdout
    rows = standings(out)
    assert (rows["honest"]["rank"], rows["honest"]["score"], rows["honest"]["faults"]) == (1, 12, 0)
    for name, (_, fault, cause) in cases.items():
        assert rows[name]["faults"] == bool(fault), output
        assert not fault or f"{name}: {fault} in 1 game" in output
        assert cause in log_of(out, name)
    assert len(log_of(out, "moaner")) < 100_000
    assert not processes_marked(mark)
    with listener, pytest.raises(BlockingIOError):
        listener.accept()


@pytest.mark.parametrize("ending", ["kill", "terminate"])
def test_nothing_outlives_the_arena(tmp_path, start, ending):
    mark = uuid.uuid4().hex
    stubborn = program(tmp_path / "stubborn.py", f"{leave_a_child(mark)}; time.sleep(300)")
    running = start("parlor-arena", "run", "sheep", stubborn, "voter", "--set", "move_ms=60000",
                    "--out", tmp_path / "out")
    wait_until(lambda: processes_marked(mark))
    family = descendants(running.popen.pid)
    getattr(running.popen, ending)()
    wait_until(lambda: not processes_marked(mark) and not living_processes().keys() & family)
    if ending == "terminate":
        assert "The same command goes on" in running.finish(status=1)
