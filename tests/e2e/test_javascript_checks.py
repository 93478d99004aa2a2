"""The JavaScript checks of `make lint`, on a small tree of old and new scripts."""
import os
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPTS = Path(__file__).resolve().parents[2] / "scripts"

pytestmark = [
    pytest.mark.skipif(not (SCRIPTS / "javascript/node_modules").exists(),
                       reason="`make javascript-checkers` installs ESLint and tsc"),
    pytest.mark.skipif("PARLOR_SANITIZED" in os.environ, reason="runs no C"),
]


def check(root, new_script, unchecked="common/old.js\nbot/report/old.js\n"):
    for name, text in {
        "scripts/javascript/unchecked.txt": unchecked,
        "common/old.js": "function shout(text) { var unused; return `${text}!`; }\n",
        "bot/report/old.js": "const onlyInReports = 1;\n",
        "client/page/new.js": new_script,
    }.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    return subprocess.run([sys.executable, SCRIPTS / "check_javascript.py"], cwd=root, text=True,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT)


def test_a_new_script_may_use_an_old_one_which_stays_unchecked(tmp_path):
    result = check(tmp_path, "/** @param {string} name */\n"
                             "function greet(name) { document.title = shout(name); }\n")
    assert (result.returncode, result.stdout) == (0, "")


def test_eslint_fails_a_new_script(tmp_path):
    result = check(tmp_path, "document.body.innerHTML = location.hash;\n")
    assert result.returncode == 1
    assert "no-restricted-properties" in result.stdout and "error TS" not in result.stdout


def test_tsc_fails_a_new_script(tmp_path):
    result = check(tmp_path, "function greet(name) { return shout(name) * onlyInReports; }\n")
    assert result.returncode == 1
    for complaint in "implicitly has an 'any' type", "arithmetic", "find name 'onlyInReports'":
        assert complaint in result.stdout


def test_the_list_of_old_scripts_cannot_go_stale(tmp_path):
    result = check(tmp_path, "", unchecked="common/moved.js\n")
    assert result.returncode == 1 and "common/moved.js, which does not exist" in result.stdout
