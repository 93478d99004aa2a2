"""Runs `parlor-arena league`, and speaks to it as its pages do."""
import http.client
import json
from urllib.parse import quote

from harness import PATIENCE, Process, command, wait_until


def brain(body):
    """A course brain, with this as its velg_retning, which starts on line 6."""
    return ("class Sauehjerne:\n    def __init__(self, sau, spillbrett):\n"
            "        self.sau, self.brett = sau, spillbrett\n\n"
            f"    def velg_retning(self):\n        {body}\n")


RIGHT, DOWN = brain("return 'hoeyre'"), brain("return 'ned'")


def files(text, path="brain.py"):
    return [{"path": path, "text": text}]


class League(Process):
    def __init__(self, folder, *arguments, listen="127.0.0.1:0", launcher=(), **options):
        super().__init__([*launcher, *command("parlor-arena", "league", *arguments, "--out", folder,
                                              "--listen", listen)], **options)
        self.folder = folder
        self.code = self.expect("class code ").split()[-1]
        self.teacher_url = self.expect("teacher http").split()[-1]
        self.address = self.expect("listening on").split()[-1]
        self.url = f"http://{self.address}/"
        self.teacher = Caller(self, self.teacher_url.split("#")[1])
        self.stranger = Caller(self, None)

    def join(self, name):
        return Caller(self, self.stranger.call("join", {"name": name, "code": self.code})["token"])

    def rows(self, reader=None):
        """The standings by name, best first."""
        return {row["name"]: row for row in (reader or self.teacher).call("standings")["standings"]}

    def settled(self, *names):
        """The standings, once these have played all their deals."""
        def look():
            rows = self.rows()
            return all(name in rows and rows[name]["settled"] for name in names) and rows
        return wait_until(look, f"all deals of {names}")

    def students(self):
        return {each["name"]: each for each in self.teacher.call("teacher/students")["students"]}

    def closed(self):
        """Waits for the end of the close, and describes it."""
        def look():
            close = self.teacher.call("teacher/students")["close"]
            assert not close["error"], close["error"]
            return close["report_url"] and close
        return wait_until(look, "the close")

    def close(self):
        self.teacher.call("teacher/close", {})
        return self.closed()

    def stop(self):
        self.popen.terminate()
        return self.finish()


class Caller:
    """Somebody with a token, or with none."""

    def __init__(self, league, token):
        self.league, self.token = league, token

    def open(self, path, body=None):
        """A path is under /api/ unless it starts with a slash. Bytes are sent as they are."""
        connection = http.client.HTTPConnection(self.league.address, timeout=PATIENCE)
        headers = {"Connection": "close"}
        if self.token:
            headers["Authorization"] = f"Bearer {self.token}"
        if body is not None and not isinstance(body, bytes):
            body, headers["Content-Type"] = json.dumps(body), "application/json"
        connection.request("GET" if body is None else "POST",
                           path if path.startswith("/") else f"/api/{path}", body, headers)
        return connection.getresponse()

    def ask(self, path, body=None):
        """The status and the text."""
        with self.open(path, body) as response:
            return response.status, response.read().decode()

    def call(self, path, body=None):
        status, text = self.ask(path, body)
        assert status == 200, text
        return json.loads(text) if text.startswith("{") else text

    def refusal(self, path, body=None):
        """Such as '409 closed: The league is closed.'"""
        status, text = self.ask(path, body)
        assert status != 200, text
        return "{} {code}: {error}".format(status, **json.loads(text))

    def hand_in(self, content, name="brain.py"):
        content = content if isinstance(content, bytes) else content.encode()
        return self.call(f"submissions?file={quote(name)}", content)

    def try_out(self, text, path="brain.py", **terms):
        return self.call("try", {"files": files(text, path), **terms})

    def latest(self, key):
        """Waits until the version that counts has its check or its figure."""
        return wait_until(lambda: self.call("me")["latest"][key], f"the {key}")

    def compare(self, a, b, **terms):
        self.call("comparison", {"a": a, "b": b, **terms})
        wait_until(lambda: self.call("comparison")["done"], "the comparison")
        return self.call("comparison")

    @property
    def id(self):
        return self.call("me")["id"]
