"""make install, uninstall, dist and deb; the manual pages and the completion."""
import os
import re
import shutil
import subprocess
import tarfile

import pytest

from harness import BIN, PATIENCE, ROOT, SANITIZED, run

PROGRAMS = ["parlor", "parlor-server", "parlor-bot", "parlor-arena"]


def output(*arguments, **options):
    done = subprocess.run(list(map(str, arguments)), capture_output=True, text=True,
                          timeout=PATIENCE, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def make(*arguments):
    """Uses the programs under test as they are, and builds nothing."""
    environment = {key: value for key, value in os.environ.items() if key != "MAKEFLAGS"}
    return output("make", "-o", "all", f"BUILD={BIN.parent}", *arguments, cwd=ROOT,
                  env=environment, umask=0o077)


def files_in(folder):
    return {str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file()}


def test_an_installation_works_anywhere_and_is_removed_but_for_the_users_store(tmp_path):
    stage = tmp_path / "it's a stage"
    where = (f"DESTDIR={stage}", "PREFIX=/opt/games")
    make("install", *where)
    prefix = stage / "opt" / "games"
    assert files_in(prefix) >= {
        "share/parlor/proto/parlor.proto", "share/parlor/starters/starter.c",
        "share/doc/parlor/docs/install.md", "share/man/man6/parlor-arena.6",
        "share/bash-completion/completions/parlor-bot", *(f"bin/{name}" for name in PROGRAMS)}
    assert all(path.stat().st_mode & 0o026 == 0o004 for path in prefix.rglob("*"))
    unit = (prefix / "lib/systemd/system/parlor-server.service").read_text()
    assert 'ExecStart="/opt/games/bin/parlor-server"' in unit
    unit = (prefix / "lib/systemd/system/parlor-league.service").read_text()
    assert 'ExecStart="/opt/games/bin/parlor-arena" league' in unit
    assert "is ready to play" in output(prefix / "bin/parlor-arena", "check", "sheep",
                                        prefix / "share/parlor/starters/sauehjerne.py", cwd="/")

    (prefix / "share/parlor/server.db").write_text("")
    make("uninstall", *where)
    assert files_in(stage) == {"opt/games/share/parlor/server.db"}
    assert not (prefix / "share/doc/parlor").exists()


@pytest.mark.parametrize("program", PROGRAMS)
def test_the_manual_and_the_completion_have_every_option_of_the_help(program):
    options = set(re.findall(r"^  (--[a-z-]+)", run(program, "--help").stdout, re.MULTILINE))
    manual = run(program, "--print-manual").stdout.replace("\\-", "-")
    assert "--version" in options
    assert set(re.findall(r"^\\fB\\&(--[a-z-]+)", manual, re.MULTILINE)) == options
    completion = run(program, "--print-completion").stdout
    assert set(re.findall(r"--[a-z-]+", completion)) - {"--game", "--set"} \
        == options - {"--game", "--set"}


@pytest.mark.parametrize("line, words", [
    ("parlor pl", ["play"]),
    ("parlor --name ada play r", ["rps", "reverse"]),
    ("parlor play rps --ho", ["--hotseat"]),
    ("parlor list --ho", []),
    ("parlor play sheep --set tick", ["ticks=", "tick_ms="]),
    ("parlor-bot random --game p", ["pigtail"]),
    ("parlor-arena run sheep --no-s", ["--no-sandbox"]),
    ("parlor-server --li", ["--listen", "--limit"]),
])
def test_bash_completes(line, words):
    program, *typed = line.split()
    script = run(program, "--print-completion").stdout + f"""
        COMP_LINE='{line}' COMP_WORDS=({line}) COMP_CWORD={len(typed)}
        _{program} {program} {typed[-1]} {line.split()[-2]}
        echo "${{COMPREPLY[@]}}" """
    assert output("bash", "-c", script).split() == words


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="this is no git checkout")
def test_the_source_archive_has_one_folder_and_nothing_built(tmp_path):
    make("dist", f"PACKAGE_OUT={tmp_path}")
    archive, = tmp_path.glob("parlor-*.tar.gz")
    with tarfile.open(archive) as opened:
        paths = [name.split("/") for name in opened.getnames()]
    assert {path[0] + ".tar.gz" for path in paths} == {archive.name}
    assert ["Makefile"] in [path[1:] for path in paths]
    assert ["build"] not in [path[1:2] for path in paths]


@pytest.mark.skipif(SANITIZED or not shutil.which("dpkg-shlibdeps"),
                    reason="it needs dpkg-dev and an ordinary build")
def test_the_deb_depends_on_what_the_programs_need(tmp_path):
    make("install", "PREFIX=/usr", f"DESTDIR={tmp_path}/root")
    output(ROOT / "packaging/build-deb", tmp_path, "1.2.3", tmp_path)
    package, = tmp_path.glob("parlor_1.2.3_*.deb")
    depends = output("dpkg-deb", "--field", package, "Depends")
    for name in ("libevent", "libglib", "libprotobuf-c", "libsodium", "libsqlite3", "bubblewrap",
                 "python3"):
        assert name in depends
    assert "bubblewrap (>= 0.7" in depends
    assert "redis-server (>= 5:6.2)" in output("dpkg-deb", "--field", package, "Suggests")
    contents = output("dpkg-deb", "--contents", package)
    assert re.search(r"^-rwxr-xr-x root/root .* \./usr/bin/parlor-server$", contents, re.MULTILINE)
    assert "./usr/share/man/man6/parlor.6.gz" in contents
