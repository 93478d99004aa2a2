"""How a report shows many games: which replays a page keeps, causes, one map, bars and colours."""
import pytest

from arena_tools import arena, program, write
from browser import PHONE

pytest_plugins = ["web_fixtures"]
MAPS = 7
HOME, RIGHT = "\ue011", "\ue014"
# It fails in two ways, on a turn that depends on where the wolf has gone.
MOODY = """
    view = question['view']
    wolf = view['wolves'][0]
    if question['turn'] > 3 and wolf['y'] == 4: raise KeyError(question['turn'])
    if question['turn'] == 3 and view['width'] == 16: sys.exit(3)
    print('thinking about', question['turn'], file=sys.stderr)"""
ROWS = """return [...document.querySelectorAll("tbody tr")].map(row => ({
    map: row.cells[0].textContent.split(",")[0], score: Number(row.cells[1].textContent),
    opens: Boolean(row.querySelector("a.game")), worst: Boolean(row.querySelector(".worst")),
    cause: row.querySelector(".cause").textContent.replace(/\\d+/g, "").trim()}))"""


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    folder = tmp_path_factory.mktemp("many")
    for number in range(MAPS):
        rows = ["S" + "*" * (9 + number)] + ["." * (10 + number)] * 5 + ["." * (9 + number) + "W"]
        write(folder / "maps" / f"map{number}.txt", "\n".join(rows) + "\n")
    arena("run", "sheep", program(folder / "moody.py", MOODY, '"right"'), "random", "--maps",
          folder / "maps", "--set", "ticks=9", "--seed", 1, "--out", folder / "out")
    return folder / "out"


def open_page(browser, out, name):
    browser.open((out / "entrants" / f"{name}.html").as_uri())
    browser.wait("tbody")
    return browser.run(ROWS)


@pytest.mark.parametrize("name", ["moody", "random"])
def test_a_page_keeps_the_worst_and_best_of_each_map_and_each_cause(out, browser, name):
    rows = open_page(browser, out, name)
    assert len(rows) == 10 * MAPS and sum(row["opens"] for row in rows) == 40
    assert any(row["worst"] for row in rows)
    for label in {row["map"] for row in rows}:
        games = [row for row in rows if row["map"] == label]
        scores = [row["score"] for row in games]
        assert {min(scores), max(scores)} <= {row["score"] for row in games if row["opens"]}
        marked = [(row["score"], row["opens"]) for row in games if row["worst"]]
        assert marked == [(min(scores), True)] or (min(scores) == max(scores) and len(marked) < 2)
    assert {row["cause"] for row in rows if row["opens"]} == {row["cause"] for row in rows}


def test_games_can_be_sorted(out, browser):
    rows = open_page(browser, out, "random")
    choose = """const choice = document.querySelector("select");
        choice.value = "%s"; choice.dispatchEvent(new Event("change"))"""
    browser.run(choose % "Best first")
    assert [row["score"] for row in browser.run(ROWS)] == \
        sorted((row["score"] for row in rows), reverse=True)
    browser.run(choose % "Worst first")
    assert [row["worst"] for row in browser.run(ROWS)] == \
        sorted((row["worst"] for row in rows), reverse=True)
    browser.run(choose % "As played")
    assert browser.run(ROWS) == rows


def test_faults_have_a_row_for_each_cause(out, browser):
    causes = [row["cause"] for row in open_page(browser, out, "moody") if row["cause"]]
    browser.open((out / "report.html").as_uri() + "#faults")
    browser.wait("nav", "Faults (2)")
    assert sorted(map(int, browser.texts("td.number"))) == sorted(map(causes.count, set(causes)))
    assert len(causes) > 2


def test_a_maps_page_has_that_maps_figures(out, browser):
    browser.open((out / "report.html").as_uri() + "#entrant/0/2")
    browser.wait("h2", " on map2")
    scores = [row["score"] for row in browser.run(ROWS)]
    share, mean, games = browser.texts(".figures .big")
    assert (float(mean), games) == (pytest.approx(sum(scores) / 10), "10")
    assert share == f"{float(mean) / (11 + 10):.1%}"


@pytest.mark.parametrize("size", [PHONE, (844, 340)], ids=["upright", "sideways"])
def test_the_board_and_its_print_are_in_sight_and_name_one_tick(out, browser, size):
    browser.open((out / "entrants" / "moody.html").as_uri(), size)
    browser.press("a.game")
    browser.wait(".clock")
    browser.keys(HOME + RIGHT)
    browser.wait(".clock", "Tick 2 of 9")
    assert browser.texts(".print[aria-current] pre") == ["thinking about 2"]
    assert browser.run("""return [".print[aria-current]", ".field canvas", ".controls"]
        .map(part => document.querySelector(part).getBoundingClientRect())
        .every(({top, bottom, height}) => top >= 0 && bottom <= innerHeight && height > 20)""")


def test_where_fewer_is_better_the_best_has_the_longest_bar(tmp_path, browser):
    arena("run", "reverse", "champion", "greedy", "--games", 3, "--seed", 1, "--out", tmp_path)
    browser.open((tmp_path / "report.html").as_uri())
    best, worst = browser.run("return [...document.querySelectorAll('.range i')]"
                              ".map(bar => bar.offsetWidth)")
    assert best > worst > 0


def test_a_map_where_all_scored_nothing_is_the_palest(tmp_path, browser):
    write(tmp_path / "maps" / "doomed.txt", "SW.*\n")
    write(tmp_path / "maps" / "easy.txt", "S*\n")
    arena("run", "sheep", "grazer", "voter", "--maps", tmp_path / "maps", "--games", 1,
          "--out", tmp_path / "out")
    browser.open((tmp_path / "out" / "report.html").as_uri() + "#table")
    assert browser.texts(".heat")[0::2] == ["0", "0"]
    doomed, easy = browser.run("return [...document.querySelectorAll('.heat')].map(square => "
                               "Number(square.style.background.match(/[\\d.]+/g)[3]))")[:2]
    assert doomed < 0.1 < easy


def test_only_the_worst_game_of_each_map_is_reviewed(out, browser):
    open_page(browser, out, "random")
    browser.need_chromium("read a page's constants")
    reviewed = browser.run("return [...films.values()].filter(film => film.reviews.size).length")
    assert reviewed == MAPS
    told = browser.texts(".reviews p")[-1].split(": ", 1)[1]
    browser.press(".reviews a")
    browser.wait(".review .moment", told)
    assert browser.run("return document.querySelector('.stage').clientHeight / innerHeight") > 0.5
