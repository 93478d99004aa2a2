"""Takes the docs' pictures of the league, with a made-up class. Usage: league_pages.py FOLDER"""
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from browser import Browser
from league import League
from league_browser import code_in, hand_in, join, try_code, visit, write_code

WINDOW = (1280, 800)
# Each student's change to the starter.
CLASS = {
    "Bo": ("4 - distance", "3 - distance"), "Chidi": ("4 - distance", "6 - distance"),
    "Dagny": ("4 - distance", "2 - distance"), "Emil": ("10 * danger", "0 * danger"),
    "Farah": ("10 * danger", "danger"), "Hana": ("return 1000", "return stor"),
}


def save(browser, path):
    browser.run("return new Promise(done => setTimeout(done, 700))")  # until all is at rest
    browser.driver.save_screenshot(str(path))
    print(path)


with ExitStack() as stack:
    folder = Path(sys.argv[1])
    scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
    deadline = time.strftime("%Y-%m-%d 23:59", time.localtime(time.time() + 9 * 86400))
    league = League(scratch / "course", "sheep", "casual", "voter", "grazer", "--maps", "meadow",
                    "--games", 12, "--deadline", deadline)
    stack.callback(league.stop)
    browser = Browser()
    stack.callback(browser.quit)

    join(browser, league, "Ada", WINDOW)
    starter = code_in(browser)
    for name, change in CLASS.items():
        league.join(name).hand_in(starter.replace(*change), "sauehjerne.py")
    league.join("Ivar")
    league.settled(*CLASS)
    write_code(browser, starter.replace("# print", "print"))
    hand_in(browser, 1)
    league.settled("Ada")
    browser.press("button", "Show my link")
    browser.press("dialog button", "Close")
    try_code(browser)
    browser.press(".print", "Tick 14G")
    browser.run("document.querySelector('.toast')?.remove()")
    save(browser, folder / "league-student.png")

    visit(browser, league.teacher_url, (1280, 720))
    browser.wait(".stuck", "stor")
    save(browser, folder / "league-teacher.png")
    visit(browser, browser.run("return document.querySelector('a.me').href"), (1280, 720))
    browser.wait(".projected", "Hana")
    save(browser, folder / "league-projector.png")
