"""A student's way through the league, in a real browser."""
import pytest
from selenium.webdriver.common.keys import Keys

from archives import zipped
from browser import DESKTOP, PHONE, PROJECTOR, SIDEWAYS
from harness import wait_until
from league import DOWN, RIGHT, brain
from league_browser import (code_in, drop, enter, field_value, hand_in, join, set_offline,
                            try_code, visit, wait_for_code, write_code)
from proxy import proxy

pytest_plugins = ["web_fixtures", "league_fixtures"]


@pytest.fixture
def open_tab(browser):
    """open_tab(url) gives the new tab's handle."""
    driver, first = browser.driver, browser.driver.current_window_handle

    def open_one(url, size=DESKTOP):
        driver.switch_to.new_window("window")
        browser.open(url, size)
        return driver.current_window_handle

    yield open_one
    for handle in set(driver.window_handles) - {first}:
        driver.switch_to.window(handle)
        driver.close()
    driver.switch_to.window(first)


def test_a_newcomer_gets_from_the_link_to_a_place(browser, league):
    visit(browser, league.url)
    browser.fill(name="Ada", code="WRONG")
    browser.press("button", "Join")
    browser.wait("[role=alert]", "code")
    browser.fill(code=league.code)
    browser.keys(Keys.ENTER)
    assert "Score 15" in try_code(browser)
    hand_in(browser, 1)
    starter = code_in(browser)
    write_code(browser, starter + "# an idea")
    browser.wait(".reminder:not([hidden])", "differs from the version that counts")
    write_code(browser, starter)
    browser.wait(".reminder[hidden]")
    browser.press("nav a", "Leaderboard")
    browser.wait("tr.baseline", "voter")
    assert "100.0%" in browser.wait("tr[aria-current]", "Ada")


@pytest.mark.parametrize("game, key", [("rps", "their_points"), ("pigtail", "pile_cards"),
                                       ("reverse", "move_limit")])
def test_the_other_games_have_a_guide_and_a_starter_that_works(browser, start_league, game, key):
    short = ["--set", "rounds=5"] * (game == "rps")
    enter(browser, start_league(game, "random", "--games", 1, *short), "Ada")
    browser.wait(".guide details[open] td", key)
    assert all(browser.texts(".guide details > .stack"))
    assert "Works" in try_code(browser)


def test_all_that_the_guide_lists_can_be_asked(browser, start_league):
    enter(browser, start_league("sheep", "random", "--games", 1, "--set", "ticks=1"), "Ada")
    browser.wait(".guide details[open] td", "rute_tilgjengelig")
    assert all(browser.texts(".guide details > .stack"))
    tables = browser.run("""return [...document.querySelectorAll(".guide details[open] table")].map(
        table => [table.rows[0].cells[0].textContent.trim(),
                  [...table.querySelectorAll("td:first-child code")].map(
                      code => code.textContent)])""")
    owners = {"ask the board": "self.brett", "ask a sheep": "self.sau",
              "ask a wolf": "self.brett.ulv()", "ask a tuft": "self.brett.gress()[0]",
              "ask a sheep, wolf, tuft or stone": "self.brett.steiner()[0]"}
    calls = [f"{owners[heading]}.{call}" for heading, listed in tables for call in listed]
    assert len(calls) > 15
    write_code(browser, brain(f"x = y = 0; {'; '.join(calls)}; print('all asked'); return ''"))
    try_code(browser)
    browser.wait(".print", "all asked")


def test_prints_follow_the_ticks_and_errors_are_marked_at_their_line(browser, league):
    enter(browser, league, "Ada")
    write_code(browser, brain("print('<b>at</b>', self.sau.rute_venstre())\n"
                              "        return 'hoeyre' if self.sau.score() < 3 else oops"))
    assert "Loses moves" in try_code(browser)
    assert "oops" in browser.wait(".line-error")
    assert browser.texts(".faulty .CodeMirror-linenumber") == ["7"]
    browser.press("[aria-label='Step back']")  # which pauses, so that the prints stand still
    browser.press(".print", "<b>at</b> 2")
    assert browser.wait(".print[aria-current]", "<b>at</b> 2").startswith("Tick 3")
    write_code(browser, "class Sauehjerne:\n    def velg_retning(self)\n        return ''\n")
    assert "Does not work" in try_code(browser)
    assert browser.texts(".faulty .CodeMirror-linenumber") == ["2"]


def test_the_same_deal_can_be_played_again(browser, league):
    def dice(button):
        try_code(browser, button)
        return browser.wait(".print", "dice")

    enter(browser, league, "Ada")
    write_code(browser, brain("import random; print('dice', random.random()); return ''"))
    assert dice("Try") == dice("Same deal again") != dice("Try")


def test_a_map_can_be_drawn_with_the_keys(browser, league):
    enter(browser, league, "Ada")
    browser.press("button", "Draw")
    browser.run("document.querySelector('.map-canvas canvas').focus()")
    browser.keys(Keys.DOWN + " " + Keys.RIGHT + " ")
    browser.press("button", "Use this map")
    browser.driver.refresh()
    assert "Score 17" in try_code(browser)


def test_the_keyboard_indents_leaves_the_editor_and_tries(browser, league):
    enter(browser, league, "Ada")
    write_code(browser, brain("return 'hoeyre'"))
    browser.run("const editor = document.querySelector('.CodeMirror').CodeMirror;"
                "editor.focus(); editor.execCommand('goDocEnd')")
    browser.keys(Keys.TAB + Keys.TAB + Keys.BACKSPACE + "# note" + Keys.ESCAPE + Keys.ENTER)
    browser.wait(".outcome", "Score 15")
    assert code_in(browser).endswith("\n    # note")


def test_a_draft_survives_a_reload_and_a_lost_connection(browser, league):
    enter(browser, league, "Ada")
    write_code(browser, "# first")
    browser.driver.refresh()
    wait_for_code(browser, "# first")
    set_offline(browser, True)
    write_code(browser, "# written offline")
    browser.wait(".save-status", "this browser only")
    browser.driver.get("about:blank")
    set_offline(browser, False)
    browser.open(league.url)
    wait_for_code(browser, "# written offline")
    browser.wait(".save-status", "Draft saved")

    browser.press(".me")
    link = field_value(browser, "dialog .copy input")
    browser.run("localStorage.clear(); sessionStorage.clear()")
    visit(browser, link)
    wait_for_code(browser, "# written offline")
    assert "#" not in browser.driver.current_url


def test_no_work_is_lost_to_a_second_tab(browser, league, open_tab):
    enter(browser, league, "Ada")
    first, second = browser.driver.current_window_handle, open_tab(league.url)
    write_code(browser, "# shared")
    browser.driver.switch_to.window(first)
    wait_for_code(browser, "# shared")
    set_offline(browser, True)
    write_code(browser, "# from the first")
    browser.driver.switch_to.window(second)
    write_code(browser, "# from the second")
    browser.wait(".save-status", "Draft saved")
    browser.driver.switch_to.window(first)
    set_offline(browser, False)
    browser.wait(".toast", "somewhere else")
    assert code_in(browser) == "# from the first"
    browser.press("button", "Files")
    browser.press("button", "Earlier drafts")
    browser.press("button", "Look")
    browser.press("button", "Open in the editor")
    wait_for_code(browser, "# from the second")


def test_more_tabs_than_a_browser_has_connections(browser, league, open_tab):
    ada = enter(browser, league, "Ada")
    first = browser.driver.current_window_handle
    for _ in range(6):
        open_tab(league.url, PHONE)  # the least to draw
        browser.wait(".me", "Ada")
    ada.hand_in(RIGHT)
    browser.wait(".receipt", "Version 1 counts")
    browser.driver.switch_to.window(first)
    browser.wait(".receipt", "Version 1 counts")


def test_files_and_archives_can_be_dropped(browser, league):
    enter(browser, league, "Ada")
    drop(browser, {"mine.py": brain("return 'ned'").encode()})
    wait_for_code(browser, "'ned'")
    assert browser.texts(".file-tabs button") == ["mine.py"]
    drop(browser, {"work.zip": zipped({"work/way.py": "WAY = 'ned'\n", "work/sheep.png": b"\x89\0",
                                       "work/hjerne.py": brain("import way; return way.WAY")})})
    wait_for_code(browser, "way.WAY")
    assert "Score 10" in try_code(browser)
    drop(browser, {"way.py": b"WAY = 'hoeyre'\r\n"})
    wait_for_code(browser, "'hoeyre'")
    assert "Score 15" in try_code(browser)
    drop(browser, {"huge.zip": bytes(1), "notes.txt": b"hi"})
    browser.wait("dialog", "Add to my files")


def test_versions_are_compared_and_chosen(browser, league):
    ada = league.join("Ada")
    for text in "# the first\n" + RIGHT, DOWN:
        ada.hand_in(text)
        ada.latest("figure")
    visit(browser, f"{league.url}#{ada.token}")
    browser.press("nav a", "Versions")
    wait_until(lambda: len(browser.texts(".curve circle")) == 2, "both on the curve")
    browser.press("button", "Compare")
    browser.wait(".tile.winner", "Version 1")
    browser.press("summary", "Watch the games")
    browser.press(".comparison td button", "15")
    browser.wait("dialog .outcome", "Score 15")
    browser.keys(Keys.ESCAPE)
    browser.press("button", "Make it count")
    browser.wait("tr[aria-current]", "Version 1")
    browser.press("tr[aria-current] button", "Open")
    browser.press("button", "Open in the editor")
    wait_for_code(browser, "# the first")


def test_a_nickname_stands_in_for_the_name_and_stays_text(browser, league):
    enter(browser, league, "Ada").hand_in(RIGHT)
    browser.press(".me")
    browser.fill(nickname="<i>Wool</i>")
    browser.keys(Keys.ENTER)
    browser.wait(".toast", "<i>Wool</i>")
    browser.press("button", "Close")
    browser.press("nav a", "Leaderboard")
    assert "Ada" not in browser.wait(".leaderboard", "<i>Wool</i>")


def test_the_pages_fit(browser, league):
    join(browser, league, "Åse Marie Ødegård Aas", PHONE)
    try_code(browser)
    hand_in(browser, 1)
    for tab, part in (("Versions", ".curve"), ("Leaderboard", ".baseline"), ("Brain", ".stage")):
        browser.press("nav a", tab)
        browser.wait(part)
        for size in PROJECTOR, SIDEWAYS, PHONE:
            browser.resize(size)
            wait_until(lambda: not browser.overflows_sideways(), f"{tab} to fit {size}")


def test_links_work_behind_a_proxy_with_a_path_prefix(browser, league):
    with proxy(("127.0.0.1", 0), "/in1000/sheep", league.address) as port:
        url = f"http://127.0.0.1:{port}/in1000/sheep/"
        join(browser, league, "Ada", url=url)
        browser.wait(".guide td", "gress()")
        hand_in(browser, 1)
        browser.press(".me")
        assert field_value(browser, "dialog .copy input").startswith(url + "#")
        visit(browser, league.teacher_url.replace(league.url, url))
        assert field_value(browser, ".topic input") == url
        browser.press("button", "Close the league")
        browser.press("button", "Close for good")
        browser.wait("a", "Open the report")
        links = browser.run("return [...document.links].map(link => link.href)")
        assert [link for link in links if not link.startswith(url)] == []
        browser.driver.get("about:blank")
