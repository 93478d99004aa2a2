"""A teacher's way through the league, and the projector's view, in a real browser."""
import pytest

from browser import PHONE, PROJECTOR
from harness import wait_until
from league import RIGHT, brain
from league_browser import enter, field_value, hand_in, try_code, visit
from programs import write

pytest_plugins = ["web_fixtures", "league_fixtures"]


@pytest.fixture
def set_zone(browser):
    browser.need_chromium("change the time zone")

    def set_one(zone):
        browser.driver.execute_cdp_cmd("Emulation.setTimezoneOverride", {"timezoneId": zone})

    yield set_one
    set_one("")


def open_student(browser, league, name):
    visit(browser, league.teacher_url)
    browser.press("td a", name)
    browser.wait("h2", name)


def set_deadline(browser, button, time):
    browser.press("button", button)
    browser.fill(deadline=time)
    browser.press("dialog button", "Save")
    wait_until(lambda: not browser.texts("dialog"), "the dialog to close")


def follow(browser, text):
    browser.wait("a[href]", text)
    visit(browser, browser.run("return [...document.links].find("
                               "link => link.text === arguments[0]).href", text), PROJECTOR)


def test_the_teacher_sees_who_is_stuck_and_their_code_and_games(browser, league):
    bo = league.join("<b>Bo</b>")
    bo.hand_in(brain("return '<img src=x>' if self.sau.score() else 'hoeyre'"))
    bo.latest("figure")
    visit(browser, league.teacher_url, PHONE)
    browser.press(".filters button", "Stuck 1")
    assert "<img src=x>" in browser.wait("tr", "<b>Bo</b>")
    assert not browser.overflows_sideways()
    browser.press("td a", "Bo")
    browser.press("button", "Code and games")
    browser.wait("dialog .CodeMirror", "self.sau.score()")
    browser.press("dialog button", "lane")
    browser.wait("dialog .outcome", "Score 11")
    browser.press("dialog button", "Close")
    browser.press("dialog button", "Play a game")
    browser.wait("dialog .outcome", "Score 11")


def test_deadlines_are_in_each_readers_time_zone_and_can_be_extended(browser, league, set_zone):
    link = league.join("Ada").call("me")["link"]
    set_zone("Europe/Oslo")
    visit(browser, league.teacher_url)
    set_deadline(browser, "Set a deadline", "2020-06-01T23:30")
    set_zone("Asia/Tokyo")
    visit(browser, link)
    browser.wait(".deadline", "2 Jun 2020, 06:30")
    browser.wait(".hand-in:disabled")
    try_code(browser)

    open_student(browser, league, "Ada")
    set_deadline(browser, "Extend the deadline", "2099-01-05T12:00")
    visit(browser, league.url)
    assert "extended for you" in browser.wait(".deadline", "5 Jan 2099, 12:00")
    hand_in(browser, 1)


def test_a_new_link_ends_the_old_and_a_student_can_be_removed(browser, league):
    enter(browser, league, "Ada").hand_in(RIGHT)
    open_student(browser, league, "Ada")
    browser.press("button", "New link")
    browser.press("button", "Make a new link")
    link = field_value(browser, "dialog .copy input")
    visit(browser, league.url)
    browser.wait(".door", "This link does not work")
    visit(browser, link)
    browser.wait(".receipt", "Version 1 counts")

    open_student(browser, league, "Ada")
    browser.press("button", "Remove")
    browser.press("button", "Remove for good")
    browser.wait("p", "Nobody has joined")


def test_with_a_roster_only_personal_links_get_in(browser, start_league, tmp_path):
    roster = write(tmp_path / "class.csv", "name,id\nAda Lovelace,ada\n")
    league = start_league("rps", "random", "--roster", roster, "--set", "rounds=5", "--games", 1)
    visit(browser, league.url)
    browser.wait(".door", "personal link")
    assert browser.texts("input") == []
    open_student(browser, league, "Ada Lovelace")
    browser.press("button", "Personal link")
    visit(browser, field_value(browser, "dialog .copy input"))
    browser.wait(".me", "Ada Lovelace")


def test_a_broken_version_that_counts_is_pointed_out_to_both(browser, league):
    ada, bo = enter(browser, league, "Ada"), league.join("Bo")
    for student in ada, bo:
        for text in RIGHT, brain("return ("):
            student.hand_in(text)
            student.latest("check")
    browser.press(".receipt button", "Make version 1 count")
    browser.wait(".receipt", "Version 1 counts")
    league.teacher.call("teacher/deadline", {"deadline": bo.call("league")["now"] + 500})
    browser.wait(".hand-in:disabled")

    visit(browser, league.teacher_url)
    browser.wait("td a", "Bo")
    browser.press("button", "Close the league")
    browser.wait("dialog p", "though another did: Bo.")
    grades = league.stranger.call("/" + league.close()["grades_url"]).splitlines()
    assert [row.split(",")[0] for row in grades if "version 1 had worked" in row] == ['"Bo"']


def test_the_board_is_frozen_and_the_league_closed(browser, league):
    ada = league.join("Ada")
    ada.hand_in(RIGHT)
    league.settled("Ada")
    visit(browser, league.teacher_url)
    browser.press("button", "Freeze the board")
    browser.wait("button", "Unfreeze")
    follow(browser, "Projector")
    browser.wait(".projector footer", "Frozen since")
    assert "100.0%" in browser.wait(".projected li", "Ada")
    assert browser.texts(".projector .code") == [league.code]

    visit(browser, league.teacher_url)
    browser.press("button", "Close the league")
    browser.press("button", "Close for good")
    follow(browser, "Open the report")
    browser.wait("td", "Ada")
    visit(browser, ada.call("me")["link"])
    browser.wait(".banner", "You finished in place 1")
    follow(browser, "See your games")
    browser.press("a.game", "secret")
    browser.wait(".stage")
