"""A competition's report, opened from disk in a browser."""
import json
import shutil

import pytest

from arena_tools import PICTURE, arena, course_brain, program, standings, write
from browser import PHONE, PROJECTOR
from harness import wait_until

pytest_plugins = ["web_fixtures"]
HOME, END, RIGHT = "\ue011", "\ue010", "\ue014"
SCRIPT = "<script>"
PRINTED = "</script><img src=x onerror=a()><!--"
# What the page holds of one seat's game: the view at each step.
VIEWS = """const [film] = films.values(), track = film.tracks.get(0) ?? film.tracks.get(-1);
    const frames = framesOf(track);
    return Array.from({length: track.steps.length + 1}, (_, step) => frames(step));"""


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    folder = tmp_path_factory.mktemp("competition")
    entries = folder / "entries"
    program(entries / f"{SCRIPT}.py", f"print('tick', question['turn'], {PRINTED!r}, "
            "file=sys.stderr)", '"right"')
    program(entries / "=1+1.py", "assert question['turn'] < 3, 'a private remark'", '"right"')
    course_brain(entries / "Åse Ø" / "sauehjerne.py", "ned")
    write(entries / "notes.txt", "no entrant")
    write(entries / "<i>" / "svar.pdf", "no bot")
    write(folder / "maps" / "<b>.txt", PICTURE)
    write(folder / "maps" / "lane.txt", "S***\n")
    arena("run", "sheep", entries, "--maps", folder / "maps", "--games", 1, "--set", "ticks=6",
          "--out", folder / "out")
    return folder / "out"


def column(browser, number):
    return browser.texts(f".sheet:not(h2 + *) tbody td:nth-child({number})")


@pytest.mark.parametrize("size", [PROJECTOR, PHONE], ids=["projector", "phone"])
def test_standings_maps_faults_and_notes(out, browser, size):
    browser.open((out / "report.html").as_uri(), size)
    rows = standings(out)
    assert column(browser, 2) == list(rows) == [SCRIPT, "Åse Ø", "=1+1"]
    assert column(browser, 3) == [f"{row['share']:.1%}" for row in rows.values()]
    assert column(browser, 5) == [f"{row['score']:.2f}" for row in rows.values()]
    assert browser.texts("h2 + .sheet td:first-child") == ["<i>"]
    assert "sauehjerne.py" in browser.texts("td:last-child")
    assert not browser.overflows_sideways()

    browser.press("nav a", "By map")
    browser.wait("thead", "<b>")
    assert browser.texts(".heat") == ["12", "13", "11", "10", "1", "2"]

    browser.press("nav a", "Faults (1)")
    browser.wait(".cause", "AssertionError: a private remark")
    browser.press("summary", "Log")
    browser.wait(".log", "Traceback")
    assert [column(browser, number) for number in (1, 2, 3)] == [["=1+1"], ["2"], ["crashed"]]
    assert not browser.overflows_sideways()

    browser.press("nav a", "Notes")
    browser.wait("tbody", "notes.txt")
    assert browser.texts("main script, main img") == []
    assert browser.run("return performance.getEntriesByType('resource')"
                       ".filter(each => !each.name.startsWith('file:')).length") == 0
    assert "'=1+1" in (out / "standings.csv").read_text()


def test_a_replay_plays_pauses_steps_and_scrubs_with_the_prints_beside_it(out, browser):
    browser.open((out / "report.html").as_uri())
    browser.press("td a", SCRIPT)
    browser.press("a.game", "lane")
    browser.wait("output", "6 / 6")
    browser.wait("[aria-label=Play]")
    assert browser.texts(".score b") == ["13"]
    browser.keys(HOME + RIGHT)
    browser.press("[aria-label='Step forward']")
    browser.wait(".clock", "Tick 3 of 6")
    assert browser.texts(".print[aria-current] pre") == [f"tick 3 {PRINTED}"]
    browser.press(".print", "tick 2 ")
    browser.wait("output", "1 / 6")
    browser.press("[type=range]")  # its middle
    browser.wait("output", "3 / 6")
    assert browser.run("""const toggle = document.querySelector("[aria-label=Play]");
        return [0, 1].map(() => (toggle.click(), toggle.ariaLabel))""") == ["Pause", "Play"]
    assert browser.texts("main img") == []


def test_a_sheep_glides_from_cell_to_cell(out, browser):
    browser.open((out / "report.html").as_uri() + "#game/0/0")
    browser.wait("output")
    browser.keys(HOME)
    wait_until(lambda: browser.run("return document.querySelector('.field canvas').style.width"))
    pictures = browser.run("""return (async () => {
        let now = 0;
        performance.now = () => now;
        document.querySelector("[aria-label='Step forward']").click();
        const pictures = [];
        for (now of [0, 70, 140, 1000, 2000]) {
            await new Promise(requestAnimationFrame);
            pictures.push(document.querySelector(".field canvas").toDataURL());
        }
        return pictures.map(picture => pictures.indexOf(picture));
    })()""")
    assert pictures == [0, 1, 2, 3, 3]


def test_an_entrants_page_stands_alone_and_tells_nothing_of_others(out, tmp_path, browser):
    browser.open((out / "report.html").as_uri() + "#entrant/0")
    browser.press("a", "Page to hand back")
    browser.wait(".figures", "1 of 3")
    page = shutil.copy(next((out / "entrants").glob("_script_*")), tmp_path / "mine.html")
    assert "private remark" not in page.read_text() and "Åse" not in page.read_text()
    browser.open(page.as_uri())
    browser.press("a.game", "lane")
    browser.wait(".prints", PRINTED)
    browser.wait(".clock", "of 6")


@pytest.mark.parametrize("game, rival, setting", [
    ("rps", "random", "rounds=300"), ("pigtail", "counter", "move_ms=9000"),
    ("reverse", "greedy", "size=5"), ("sheep", "voter", "map=random")])
def test_a_match_report_holds_the_very_views_that_the_bot_saw(tmp_path, browser, game, rival,
                                                              setting):
    bot = program(tmp_path / "witness.py", "print(line, end='', file=open('seen', 'a'))",
                  "question['legal'][question['turn'] * 7 // 3 % len(question['legal'])]")
    arena("match", game, bot, rival, "--games", 1, "--seed", 1, "--set", setting, "--out", "out",
          cwd=tmp_path)
    browser.open((tmp_path / "out" / "report.html").as_uri() + "#table")
    assert len(browser.texts(".heat")) == 2
    browser.press(".heat a")
    browser.press("a.game")
    browser.wait(f".board.{game}", "witness")
    browser.keys(END)
    browser.wait("[aria-label=Play]")
    seen = [json.loads(line)["view"] for line in (tmp_path / "seen").read_text().splitlines()]
    browser.need_chromium("read a page's constants")
    assert seen and [frame["view"] for frame in browser.run(VIEWS) if frame["waiting"] & 1] == seen


def test_the_podium_never_picks_among_equals(tmp_path, browser):
    arena("run", "reverse", "champion", *["greedy"] * 3, "--games", 1, "--set",
          "list=1,4,2,6,8,5,7,3,9", "--out", tmp_path)
    browser.open((tmp_path / "report.html").as_uri())
    assert column(browser, 1) == ["1", "2", "2", "2"]
    assert browser.texts(".podium h2") == ["champion"]
