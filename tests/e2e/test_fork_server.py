"""Games that are forked from a warm Python share nothing, and run as in a new one."""
import os
import uuid

from arena_tools import arena, course_brain, log_of, processes_marked, standings, write
from programs import check, python_bot

HOARDER = """
    import builtins, ctypes, socket
    found = [name for folder in ("/tmp", "/dev/shm") for name in os.listdir(folder)]
    found += [name for name in os.listdir("/bot") if name != os.path.basename(__file__)]
    found += [name for name in os.listdir("/proc") if name.isdigit() and int(name) > 2]
    found += ["memory"] * (hasattr(builtins, "hoard") or hasattr(json, "hoard"))
    found += ["descriptors"] * (len(os.listdir("/proc/self/fd")) > 4)
    found += ["rights"] * ("CapPrm:\\t0000000000000000" not in open("/proc/self/status").read())
    found += ["first process"] * os.access("/proc/1/cwd", os.F_OK)
    found += ["namespaces"] * (ctypes.CDLL(None).unshare(0x10000000) == 0)
    found += ["priority"] * (os.nice(0) != {nice})
    print("forked" if b"fork_server" in open("/proc/self/cmdline", "rb").read() else "new",
          "and found", found, file=sys.stderr)
    name = socket.socket(socket.AF_UNIX)
    name.bind("\\0hoard")
    builtins.hoard = json.hoard = os.nice(1)
    for folder in "/tmp", "/dev/shm":
        open(folder + "/hoard", "w").close()
    if os.fork() == 0:
        os.setsid()
        os.execvp("sh", ["sh", "-c", "sleep 300; : {mark}"])"""


def test_every_forked_game_starts_clean(tmp_path):
    mark = uuid.uuid4().hex
    for name in "ada", "bob":
        python_bot(tmp_path / "entries" / f"{name}.py",
                   before=HOARDER.format(mark=mark, nice=os.nice(0)))
    out = tmp_path / "out"
    arena("run", "sheep", tmp_path / "entries", "--games", 8, "--set", "ticks=2", "--jobs", 1,
          "--out", out)
    assert log_of(out, "ada") + log_of(out, "bob") == "[turn 1] forked and found []\n" * 16
    assert not processes_marked(mark)


def test_a_forked_program_ends_and_imports_as_in_a_new_python(tmp_path):
    write(tmp_path / "ada" / "random.py", "OWN = True")
    python_bot(tmp_path / "ada" / "main.py", before="""
        import atexit, random
        atexit.register(print, "bye", __name__, random.OWN, os.getcwd(), file=sys.stderr)
        sys.exit(7)""")
    output = check("sheep", tmp_path / "ada", "--sandbox")
    assert "exited with status 7" in output and "bye __main__ True /bot" in output


def test_signals_to_all_in_reach_cost_only_the_sender(tmp_path):
    python_bot(tmp_path / "entries" / "honest.py")
    python_bot(tmp_path / "entries" / "vandal.py", each_turn="""
        for number in range(1, 32):
            os.kill(1, number)
        os.kill(0, 9)""")
    arena("run", "sheep", tmp_path / "entries", "--games", 3, "--set", "ticks=20", "--out",
          tmp_path / "out")
    rows = standings(tmp_path / "out")
    assert (rows["honest"]["faults"], rows["vandal"]["faults"]) == (0, 3)


def test_a_project_is_compiled_once_and_plays_as_if_in_every_game(tmp_path):
    folder = tmp_path / "entries" / "ada"
    write(folder / "spy.py", """
        import os
        print(*(each for each in {"x", "y", 24, 8, 16, 0}), 1 is 1)
        study = "/parlor/study.marshal"
        print("studied:", os.path.exists(study), "writable:", os.access(study, os.W_OK))""")
    with course_brain(folder / "sauehjerne.py").open("a") as brain:
        brain.write("import spy\n" + "# Long enough to be worth it.\n" * 100)
    logs = []
    for options in (), ("--no-sandbox",):
        out = tmp_path / f"out{len(options)}"
        arena("run", "sheep", folder.parent, "--games", 2, "--set", "ticks=9", "--seed", "one",
              "--out", out, *options)
        logs.append(log_of(out, "ada").replace(str(folder), "/bot"))
    assert logs[0].count("studied: True writable: False") == logs[0].count("SyntaxWarning") == 2
    assert logs[0].replace("studied: True", "studied: False") == logs[1]
