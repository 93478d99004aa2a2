"""A program in a real terminal: a tmux of its own, to press keys in and read the screen of."""
import re
import shlex
import subprocess
import tempfile

from harness import command, wait_until

# Afterwards the shell says how the program ended, and whether it left the terminal as it was.
SESSION = """trap : INT; before=$(stty -g); {}; status=$?
[ "$before" = "$(stty -g)" ] && echo "exit $status, restored"; exec sleep 600"""


class Terminal:
    def __init__(self, *arguments, program="parlor", size=(80, 24), prefix=(), **environment):
        self._folder = tempfile.TemporaryDirectory()
        settings = [f"{key}={value}" for key, value in
                    {"TERM": "tmux-256color", **environment}.items()]
        line = shlex.join([*prefix, "env", *settings, *command(program, *arguments)])
        self.tmux("new-session", "-d", "-x", size[0], "-y", size[1], "sh", "-c",
                  SESSION.format(line))

    def tmux(self, *arguments):
        return subprocess.run(
            ["tmux", "-u", "-f", "/dev/null", "-S", f"{self._folder.name}/socket",
             *map(str, arguments)], check=True, capture_output=True, text=True).stdout

    def close(self):
        self.tmux("kill-server")
        self._folder.cleanup()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.close()

    def screen(self, colours=False):
        return self.tmux("capture-pane", "-p", *(["-e", "-N"] if colours else []))

    def ask(self, name):
        return self.tmux("display", "-p", f"#{{{name}}}").strip()

    def see(self, *patterns):
        """Waits until all of these regular expressions are on the screen, and returns it."""
        def shows():
            screen = self.screen()
            return all(re.search(pattern, screen) for pattern in patterns) and screen

        try:
            return wait_until(shows)
        except AssertionError:
            raise AssertionError(f"no {patterns} in:\n{self.screen()}") from None

    def press(self, *keys):
        self.tmux("send-keys", *keys)
        return self

    def type(self, text):
        return self.press("-l", text).press("Enter")

    def click(self, text):
        rows = self.see(re.escape(text)).split("\n")
        y = next(y for y, row in enumerate(rows) if text in row)
        x, y = rows[y].index(text) + 1, y + 1
        if self.ask("mouse_sgr_flag") == "1":
            report = f"\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m"
        else:
            report = "".join(f"\x1b[M{button}{chr(32 + x)}{chr(32 + y)}" for button in " #")
        return self.press("-H", *(f"{byte:x}" for byte in report.encode()))

    def resize(self, columns, rows):
        self.tmux("resize-window", "-x", columns, "-y", rows)
        return self

    def process_id(self):
        shell = self.ask("pane_pid")
        with open(f"/proc/{shell}/task/{shell}/children") as children:
            return int(children.read())

    def ends(self, status=0):
        """Waits for the program to end with the terminal restored, and returns the screen."""
        screen = self.see(f"exit {status}, restored")
        modes = [self.ask(mode) for mode in ("alternate_on", "mouse_any_flag", "cursor_flag")]
        assert modes == ["0", "0", "1"]
        return screen
