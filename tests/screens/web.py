"""Takes the pictures of the page and the report that the docs show. Usage: web.py FOLDER"""
import shutil
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from browser import PHONE, Browser
from gateway import Gateway
from harness import Server, run, wait_until
from programs import STARTERS

WINDOW = (1040, 600)


def save(browser, path):
    browser.run("return new Promise(done => setTimeout(done, 500))")  # until all is at rest
    browser.driver.save_screenshot(str(path))
    print(path)


def sheep(browser, gateway, folder):
    host = gateway.enter("Bo")
    host.send(create={"game": "sheep", "seats": [{}] * 4, "watch": True, "settings": [
        {"key": "tick_ms", "value": "0"}, {"key": "countdown_ms", "value": "0"}]})
    code = host.next("table")["match"]
    browser.come_in(f"{gateway.url}#join/{code}", "Ada", WINDOW)
    for bot in ("voter", "grazer", "champion"):
        browser.add_bot(bot)
        browser.wait(".people", bot)
    host.send(chat={"match": code, "text": "Mind the wolf!"})
    for tick, key in enumerate("sdsdsssa"):
        browser.wait(".clock", f"Tick {tick} of")
        browser.keys(key)
    save(browser, folder / "browser-sheep.png")


def pigtail(browser, gateway, folder):
    host = gateway.enter("Cy")
    host.send(create={"game": "pigtail", "seats": [{}] * 2})
    browser.open(f"{gateway.url}#join/{host.next('table')['match']}", PHONE)
    browser.add_bot("counter")
    for _ in range(14):
        before = browser.wait(".pigtail:has(.back:enabled) .heap", "Deck")
        browser.press("[data-move=draw]")
        wait_until(lambda: before not in browser.texts(".heap"))
    browser.wait(".status", "Your move")
    save(browser, folder / "browser-phone.png")


def report(browser, scratch, folder):
    shutil.copy(STARTERS / "sauehjerne.py", scratch / "starter.py")
    run("parlor-arena", "run", "sheep", "starter.py", "champion", "voter", "grazer", "random",
        "--seed", "a picture for the docs", "--out", "Spring cup", cwd=scratch, timeout=600)
    browser.open((scratch / "Spring cup" / "report.html").as_uri(), WINDOW)
    save(browser, folder / "report.png")


with ExitStack() as stack:
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    server = Server("--name", "Room 204")
    stack.callback(server.stop)
    gateway = Gateway(server=server)
    stack.callback(gateway.stop)
    browser = Browser()
    stack.callback(browser.quit)
    sheep(browser, gateway, folder)
    pigtail(browser, gateway, folder)
    report(browser, Path(stack.enter_context(tempfile.TemporaryDirectory())), folder)
