"""A browser with no window, and the few moves that the tests and screenshots need."""
import contextlib

import pytest
from selenium.common.exceptions import WebDriverException
from selenium.webdriver import Keys
from selenium.webdriver.common.action_chains import ActionChains

from browser_engines import ENGINES, Chromium, is_phone
from harness import wait_until

DESKTOP = (1280, 760)
PROJECTOR = (1920, 1080)
PHONE = (390, 720)
SIDEWAYS = (844, 340)
ABSENT = Chromium.absent()


class Browser:
    def __init__(self, engine="chromium", **options):
        self.engine = ENGINES[engine](**options)
        self.driver = self.engine.driver
        self.first_tab = self.driver.current_window_handle
        # In Firefox a script sees the page's functions, but not its constants.
        self.run = self.driver.execute_script
        self.is_phone = False

    def resize(self, size):
        self.is_phone = is_phone(size)
        self.engine.resize(size)

    def open(self, url, size=DESKTOP):
        self.resize(size)
        self.driver.get(url)

    def new_tab(self, url):
        self.driver.switch_to.new_window(self.engine.TAB)
        self.open(url)

    def close_tab(self):
        self.driver.close()
        self.driver.switch_to.window(self.first_tab)

    def close_other_tabs(self):
        for tab in set(self.driver.window_handles) - {self.first_tab}:
            self.driver.switch_to.window(tab)
            self.close_tab()

    def texts(self, selector):
        return self.run("return [...document.querySelectorAll(arguments[0])]"
                        ".map(node => node.textContent)", selector)

    def wait(self, selector, text=""):
        """Returns the text of the first such element that holds this text."""
        return wait_until(lambda: [each for each in self.texts(selector) if text in each],
                          f"{selector} with {text!r}")[0]

    def _middle(self, selector, text):
        return wait_until(lambda: self.run("""
            const node = [...document.querySelectorAll(arguments[0])].findLast(
                each => each.textContent.includes(arguments[1]) && !each.disabled);
            node?.scrollIntoView({block: "nearest"});
            const box = node?.getBoundingClientRect();
            const x = box?.x + box?.width / 2, y = box?.y + box?.height / 2;
            return box && node.contains(document.elementFromPoint(x, y)) && {x, y};
            """, selector, text), f"{selector} with {text!r} to be within reach")

    def press(self, selector, text=""):
        """With the mouse, or on a phone with a finger."""
        self.engine.drag([self._middle(selector, text)], by_touch=self.is_phone)

    def swipe(self, selector, across, down):
        start = self._middle(selector, "")
        self.engine.drag([start, {"x": start["x"] + across, "y": start["y"] + down}], by_touch=True)

    def keys(self, keys):
        ActionChains(self.driver, duration=0).send_keys(keys.replace("\n", Keys.ENTER)).perform()

    def fill(self, **fields):
        for name, value in fields.items():
            self.wait(f"[name={name}]")
            self.run("const field = document.querySelector(arguments[0]);"
                     "field.value = arguments[1]; field.focus();"
                     "field.dispatchEvent(new Event('change'))", f"[name={name}]", str(value))

    def come_in(self, url, name, size=DESKTOP):
        self.open(url, size)
        self.fill(name=name)
        self.press("button", "Come in")
        self.wait(".me", name)
        # Until all of the lobby has come, what is in it may still move.
        self.wait("main:not(.lobby), .lobby:has([data-loaded]) .room:not([hidden])")

    def create(self, game, **fields):
        """From the lobby. Returns the match's code."""
        self.press(f"[data-game={game}]")
        self.fill(**fields)
        self.press("dialog button", "Create")
        return self.wait(".match-bar .code")

    def add_bot(self, bot):
        self.fill(bot=bot)
        self.press("button", "Add a bot")

    def need_chromium(self, what):
        if not isinstance(self.engine, Chromium):
            pytest.skip(f"only Chromium's driver can {what}")

    def token(self):
        return self.run("return JSON.parse(sessionStorage.visitor)")

    def set_linger(self, milliseconds):
        """How long one's own move stays on the board. The first call must come before the match."""
        self.run("""
            const real = window.realLinger ??= createLinger;
            window.lingerMs = arguments[0];
            window.createLinger = (usual, deliver) => real(() => usual() && lingerMs, deliver);
            """, milliseconds)

    def join(self, code):
        self.fill(code=code)
        self.press(".code-form button")

    def overflows_sideways(self):
        return self.run("return document.documentElement.scrollWidth > "
                        "Math.min(innerWidth, screen.width, visualViewport.width + 1)")

    def script_errors(self):
        """Since the last call."""
        return self.engine.script_errors()

    def quit(self):
        with contextlib.suppress(WebDriverException):
            self.engine.quit()
