"""The checks of layers and of symbols in `make lint` fail where they should."""
import subprocess
import sys
from pathlib import Path

SCRIPTS = Path(__file__).resolve().parents[2] / "scripts"
LAYERS = "| `server/low/` | below |\n| `server/high/` | above |\n"


def run_check(script, *arguments):
    done = subprocess.run([sys.executable, SCRIPTS / script, *arguments], capture_output=True,
                          text=True)
    return done.returncode, done.stderr


def check_layers(root, includes):
    files = {f"server/{name}": f'#include "server/{other}"\n' for name, other in includes.items()}
    for name, text in {"docs/layers.md": LAYERS, **files}.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    return run_check("check_layers.py", root)


def check_symbols(folder, *sources):
    archives = []
    for number, source in enumerate(sources):
        subprocess.run(["cc", "-xc", "-c", "-o", f"{number}.o", "-"], input=source, text=True,
                       cwd=folder, check=True)
        subprocess.run(["ar", "qcsT", f"{number}.a", f"{number}.o"], cwd=folder, check=True)
        archives.append(folder / f"{number}.a")
    return run_check("check_symbols.py", *archives)


def test_includes_may_go_down_and_sideways(tmp_path):
    assert check_layers(tmp_path, {"high/a.c": "low/b.h", "low/b.c": "low/c.h"}) == (0, "")


def test_an_upward_include_fails(tmp_path):
    assert check_layers(tmp_path, {"low/b.c": "high/a.h"}) == (
        1, "server/low/b includes server/high/a.h, which is not below it\n")


def test_a_circle_within_one_folder_fails(tmp_path):
    status, faults = check_layers(
        tmp_path, {"low/a.c": "low/b.h", "low/b.h": "low/c.h", "low/c.c": "low/a.h"})
    assert status == 1 and "in a circle" in faults
    assert all(f"server/low/{name}" in faults for name in "abc")


def test_a_static_name_may_be_used_twice(tmp_path):
    assert check_symbols(tmp_path, "int one; static int same;", "int two, same;") == (0, "")


def test_a_global_symbol_in_two_archives_fails(tmp_path):
    status, faults = check_symbols(tmp_path, "void same(void) {}", "int other, same;")
    assert status == 1 and faults.startswith("same is defined more than once")
    assert "0.o" in faults and "1.o" in faults and "other" not in faults
