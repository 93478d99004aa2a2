"""Headless Chromium, with the few moves that the tests and screenshots need."""
import os
import shutil

from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.action_chains import ActionChains

from harness import wait_until

DESKTOP = (1280, 760)
PROJECTOR = (1920, 1080)
PHONE = (390, 720)
ABSENT = None if shutil.which("chromium") and shutil.which("chromedriver") else \
    "chromium and chromedriver are not on PATH"
FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update", "--disable-extensions",
         "--disable-dev-shm-usage", "--hide-scrollbars", "--no-proxy-server",
         "--force-prefers-reduced-motion", "--disable-software-rasterizer", "--no-zygote"]


class Browser:
    def __init__(self, reaching=("127.0.0.1",)):
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        for flag in FLAGS + ["--no-sandbox"] * (os.geteuid() == 0):
            options.add_argument(flag)
        options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND" +
                             "".join(f", EXCLUDE {address}" for address in reaching))
        options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
        self.driver = webdriver.Chrome(service=Service(shutil.which("chromedriver")),
                                       options=options)
        self.run = self.driver.execute_script
        self.is_phone = False

    def resize(self, size):
        self.is_phone = min(size) < 500
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": size[0], "height": size[1], "screenWidth": size[0], "screenHeight": size[1],
            "deviceScaleFactor": 1, "mobile": self.is_phone})
        self.driver.execute_cdp_cmd("Emulation.setTouchEmulationEnabled",
                                    {"enabled": self.is_phone})

    def open(self, url, size=DESKTOP):
        self.resize(size)
        self.driver.get(url)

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
        point, send = self._middle(selector, text), self.driver.execute_cdp_cmd
        if self.is_phone:
            send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [point]})
            send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        for kind in () if self.is_phone else ("mousePressed", "mouseReleased"):
            send("Input.dispatchMouseEvent",
                 {"type": kind, "button": "left", "clickCount": 1, **point})

    def swipe(self, selector, across, down):
        start = self._middle(selector, "")
        end = {"x": start["x"] + across, "y": start["y"] + down}
        for kind, points in (("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])):
            self.driver.execute_cdp_cmd("Input.dispatchTouchEvent",
                                        {"type": kind, "touchPoints": points})

    def keys(self, keys):
        ActionChains(self.driver, duration=0).send_keys(keys).perform()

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

    def create(self, game, **fields):
        """From the lobby. Returns the match's code."""
        self.press(f"[data-game={game}]")
        self.fill(**fields)
        self.press("dialog button", "Create")
        return self.wait(".match-bar .code")

    def add_bot(self, bot):
        self.fill(bot=bot)
        self.press("button", "Add a bot")

    def overflows_sideways(self):
        return self.run("return document.documentElement.scrollWidth > "
                        "Math.min(innerWidth, screen.width, visualViewport.width + 1)")

    def script_errors(self):
        """Since the last call. A refused request is logged too, and is no fault of the page's."""
        return [entry["message"] for entry in self.driver.get_log("browser")
                if entry["source"] != "network"]

    def quit(self):
        try:
            self.driver.quit()
        except WebDriverException:
            pass
