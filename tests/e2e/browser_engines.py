"""What differs between Chromium, Firefox and WebKit: starting one, its size, taps and its log."""
import os
import re
import shutil
import subprocess
import tempfile
import warnings
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.chrome.service import Service as ChromiumService
from selenium.webdriver.firefox.service import Service as FirefoxService
from selenium.webdriver.remote.command import Command
from selenium.webdriver.remote.file_detector import UselessFileDetector
from selenium.webdriver.remote.remote_connection import RemoteConnection

from harness import PATIENCE, wait_until

SCREEN = (2000, 1200)
RemoteConnection.set_timeout(2 * PATIENCE)  # a driver that hangs fails the test


def is_phone(size):
    return min(size) < 500


class Engine:
    """The ways of the WebDriver standard, for a browser that has no better ones."""
    PROGRAMS = ()
    FINGER = "touch"
    TAB = "tab"
    SCRIPT_ERROR = None

    @classmethod
    def absent(cls):
        missing = [program for program in cls.PROGRAMS if not shutil.which(program)]
        return f"not on PATH: {', '.join(missing)}" if missing else None

    def __init__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="parlor-browser-"))
        self.log, self.log_read = self.folder / "log", 0

    def resize(self, size):
        def inner():
            return tuple(self.driver.execute_script("return [innerWidth, innerHeight]"))

        if inner() != size:
            bars = self.driver.execute_script(
                "return [outerWidth - innerWidth, outerHeight - innerHeight]")
            self.driver.set_window_size(size[0] + bars[0], size[1] + bars[1])
            wait_until(lambda: inner() == size, f"a window of {size}")

    def drag(self, points, by_touch):
        """Goes down at the first point and up at the last."""
        moves = [{"type": "pointerMove", "duration": 0, "x": int(point["x"]), "y": int(point["y"])}
                 for point in points]
        kind = self.FINGER if by_touch else "mouse"
        self.driver.execute(Command.W3C_ACTIONS, {"actions": [{
            "type": "pointer", "id": kind, "parameters": {"pointerType": kind},
            "actions": [moves[0], {"type": "pointerDown", "button": 0}, *moves[1:],
                        {"type": "pointerUp", "button": 0}]}]})

    def script_errors(self):
        lines = self.log.read_text(errors="replace").splitlines()
        fresh, self.log_read = lines[self.log_read:], len(lines)
        return [line for line in fresh if re.search(self.SCRIPT_ERROR, line)]

    def quit(self):
        try:
            self.driver.quit()
        finally:
            shutil.rmtree(self.folder, ignore_errors=True)


class Chromium(Engine):
    PROGRAMS = ("chromium", "chromedriver")
    FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
             "--disable-background-networking", "--disable-component-update",
             "--disable-extensions", "--disable-dev-shm-usage", "--hide-scrollbars",
             "--no-proxy-server", "--force-prefers-reduced-motion",
             "--disable-software-rasterizer"]
    ROOTS_FLAGS = ["--no-sandbox", "--no-zygote"]  # the second needs the first

    def __init__(self, reaching=("127.0.0.1",)):
        super().__init__()
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        for flag in self.FLAGS + self.ROOTS_FLAGS * (os.geteuid() == 0):
            options.add_argument(flag)
        options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND" +
                             "".join(f", EXCLUDE {address}" for address in reaching))
        options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
        self.driver = webdriver.Chrome(service=ChromiumService(shutil.which("chromedriver")),
                                       options=options)

    def resize(self, size):
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": size[0], "height": size[1], "screenWidth": size[0], "screenHeight": size[1],
            "deviceScaleFactor": 1, "mobile": is_phone(size)})
        self.driver.execute_cdp_cmd("Emulation.setTouchEmulationEnabled",
                                    {"enabled": is_phone(size)})

    def drag(self, points, by_touch):
        send = self.driver.execute_cdp_cmd
        if by_touch:
            for kind, point in zip(("touchStart", "touchMove"), points):
                send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
            send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        else:
            for kind, point in (("mousePressed", points[0]), ("mouseReleased", points[-1])):
                send("Input.dispatchMouseEvent",
                     {"type": kind, "button": "left", "clickCount": 1, **point})

    def script_errors(self):
        """A refused request is logged too, and is no fault of the page's."""
        return [entry["message"] for entry in self.driver.get_log("browser")
                if entry["source"] != "network"]


class Firefox(Engine):
    PROGRAMS = ("firefox-esr", "geckodriver")
    SCRIPT_ERROR = r"^JavaScript error: (http|file):"
    PREFERENCES = {
        "network.dns.disabled": True, "network.proxy.type": 0, "ui.prefersReducedMotion": 1,
        "toolkit.legacyUserProfileCustomizations.stylesheets": True,
        "fission.autostart": False, "dom.ipc.processPrelaunch.enabled": False}
    # Its own bars would keep the window wider than a phone.
    BARE_WINDOW = """:root { min-width: 0 !important; }
        #navigator-toolbox { display: none !important; }"""

    def __init__(self):
        super().__init__()
        (self.folder / "chrome").mkdir()
        (self.folder / "chrome" / "userChrome.css").write_text(self.BARE_WINDOW)
        options = webdriver.FirefoxOptions()
        options.binary_location = shutil.which("firefox-esr")
        for argument in ("-headless", "-profile", str(self.folder)):
            options.add_argument(argument)
        for name, value in self.PREFERENCES.items():
            options.set_preference(name, value)
        screen = {"MOZ_HEADLESS_WIDTH": str(SCREEN[0]), "MOZ_HEADLESS_HEIGHT": str(SCREEN[1])}
        self.driver = webdriver.Firefox(options=options, service=FirefoxService(
            shutil.which("geckodriver"), log_path=str(self.log), env={**os.environ, **screen}))


class WebKit(Engine):
    """WebKitGTK, which needs a display and whose driver has no touch."""
    PROGRAMS = ("WebKitWebDriver", "Xvfb")
    FINGER = "mouse"
    TAB = "window"  # its driver hangs at a click in a second tab
    SCRIPT_ERROR = "CONSOLE JS ERROR"
    NARROW_TOOLBAR = "* { min-width: 0; padding: 0; margin: 0; }"

    def __init__(self):
        super().__init__()
        (self.folder / "gtk-3.0").mkdir()
        (self.folder / "gtk-3.0" / "gtk.css").write_text(self.NARROW_TOOLBAR)
        self.display = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "%dx%dx24" % SCREEN],
            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        self.service = webdriver.webkitgtk.service.Service(
            shutil.which("WebKitWebDriver"), log_path=str(self.log))
        self.service.env = {**os.environ, "DISPLAY": f":{self.display.stdout.readline().strip()}",
                            "XDG_CONFIG_HOME": str(self.folder), "NO_AT_BRIDGE": "1",
                            "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        self.service.start()
        options = webdriver.WebKitGTKOptions()
        options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
        for argument in ("--automation", "--enable-write-console-messages-to-stdout=true"):
            options.add_argument(argument)
        with warnings.catch_warnings():  # Selenium warns of its own defaults
            warnings.simplefilter("ignore", DeprecationWarning)
            self.driver = webdriver.Remote(self.service.service_url, options=options,
                                           file_detector=UselessFileDetector())

    def quit(self):
        try:
            super().quit()
        finally:
            self.service.stop()
            self.display.terminate()
            self.display.communicate()


ENGINES = {"chromium": Chromium, "firefox": Firefox, "webkit": WebKit}
