"""What students and teachers do on the league's pages, for the tests and the docs' pictures."""
import base64

from browser import DESKTOP
from harness import wait_until

EDITOR = "document.querySelector('.project .CodeMirror')?.CodeMirror"


def visit(browser, url, size=DESKTOP):
    """Loads the page anew, even if only the fragment differs."""
    browser.driver.get("about:blank")
    browser.open(url, size)


def join(browser, league, name, size=DESKTOP, url=None):
    visit(browser, url or league.url, size)
    browser.fill(name=name, code=league.code.lower())
    browser.press("button", "Join")
    browser.wait(".me", name)


def enter(browser, league, name, size=DESKTOP):
    """Joins by the API, which is quicker than by the form, and opens the personal link."""
    student = league.join(name)
    visit(browser, f"{league.url}#{student.token}", size)
    browser.wait(".me", name)
    return student


def code_in(browser):
    return browser.run(f"return {EDITOR}?.getValue() ?? ''")


def wait_for_code(browser, text):
    wait_until(lambda: text in code_in(browser), f"{text!r} in the editor")


def write_code(browser, text):
    wait_until(lambda: browser.run(f"return Boolean({EDITOR})"), "the editor")
    browser.run(f"{EDITOR}.setValue(arguments[0])", text)


def try_code(browser, button="Try"):
    """Returns the new game's outcome."""
    browser.run("document.querySelector('.game-pane .outcome')?.remove()")
    browser.press(".workshop button", button)
    return browser.wait(".game-pane .outcome")


def hand_in(browser, version):
    browser.press("button", "Hand in")
    browser.wait(".receipt:has(.standing)", f"Version {version} counts")


def drop(browser, files):
    """`files` has the bytes by name."""
    browser.need_chromium("fake a drop of files")
    browser.run("""
        const dataTransfer = new DataTransfer();
        for (const [name, bytes] of Object.entries(arguments[0]))
            dataTransfer.items.add(
                new File([Uint8Array.from(atob(bytes), c => c.charCodeAt())], name));
        document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
        """, {name: base64.b64encode(data).decode() for name, data in files.items()})


def set_offline(browser, offline):
    browser.need_chromium("block requests")
    browser.driver.execute_cdp_cmd("Network.enable", {})
    browser.driver.execute_cdp_cmd("Network.setBlockedURLs", {"urls": ["*/api/*"] * offline})
    if not offline:
        browser.run("dispatchEvent(new Event('online'))")


def field_value(browser, selector):
    browser.wait(selector)
    return browser.run("return document.querySelector(arguments[0]).value", selector)
