"""A real redis-server on loopback, for the tests and the benchmark of the queue."""
import json
import socket
import subprocess

from harness import Process

PASSWORD = "open@sesame"


def reserve_port():
    """A socket that keeps its port from others, yet lets Redis listen there."""
    holder = socket.socket()
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    holder.bind(("127.0.0.1", 0))
    return holder


class RedisServer:
    def __init__(self, folder):
        self.folder = folder
        self.holder = reserve_port()
        self.port = self.holder.getsockname()[1]
        self.place = f"127.0.0.1:{self.port}"
        self.url = f"redis://:{PASSWORD.replace('@', '%40')}@{self.place}?lease=2"
        self.start()

    def start(self):
        self.process = Process(["redis-server", "--bind", "127.0.0.1", "--port", str(self.port),
                                "--requirepass", PASSWORD, "--save", ""], cwd=self.folder)
        self.process.expect("Ready to accept connections")

    def close(self):
        self.process.kill()
        self.holder.close()

    def raw(self, *words, input=b""):
        return subprocess.run(["redis-cli", "-p", str(self.port), "--no-auth-warning", "-a",
                               PASSWORD, *map(str, words)], input=input, capture_output=True,
                              check=True).stdout

    def ask(self, *words):
        return json.loads(self.raw("--json", *words))

    def key(self, name):
        """Of the competition that workers now serve, or None."""
        session = self.ask("GET", "parlor:session")
        return session and f"parlor:{session.split()[1]}:{name}"

    def holders(self):
        """The workers that hold games."""
        jobs = self.key("jobs")
        return {name for name, _ in jobs and self.ask("XPENDING", jobs, "workers")[3] or []}
