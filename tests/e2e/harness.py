"""Runs Parlor's real programs for the end-to-end tests."""
import os
import queue
import subprocess
import threading
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ.get("PARLOR_BIN", ROOT / "build" / "bin"))
SANITIZED = bool(os.environ.get("PARLOR_SANITIZED"))
PATIENCE = 60  # seconds; only a failing test waits this long


def command(program, *arguments):
    return [str(BIN / program), *map(str, arguments)]


def run(program, *arguments, status=0, input="", timeout=PATIENCE, **options):
    """Runs a program to its end and checks its exit status."""
    done = subprocess.run(command(program, *arguments), input=input, capture_output=True,
                          text=True, timeout=timeout, **options)
    assert done.returncode == status, f"exit {done.returncode}\n{done.stdout}\n{done.stderr}"
    return done


def wait_until(condition, what="the condition"):
    """For changes that announce themselves nowhere, such as a process ending."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return value


class Process:
    """A running program whose output, stderr included, is read line by line."""

    def __init__(self, arguments, **options):
        self.popen = subprocess.Popen(arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                      stderr=subprocess.STDOUT, text=True, **options)
        self.lines = []
        self._unread = queue.Queue()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        for line in self.popen.stdout:
            self.lines.append(line.rstrip("\n"))
            self._unread.put(self.lines[-1])
        self._unread.put(None)

    @property
    def output(self):
        return "\n".join(self.lines)

    def expect(self, text):
        """Returns the next line that holds the text."""
        deadline = time.monotonic() + PATIENCE
        try:
            while (line := self._unread.get(timeout=max(deadline - time.monotonic(), 0))) \
                    is not None:
                if text in line:
                    return line
        except queue.Empty:
            pass
        raise AssertionError(f"no line with {text!r} in:\n{self.output}")

    def type(self, line):
        self.popen.stdin.write(line + "\n")
        self.popen.stdin.flush()

    def finish(self, status=0):
        """Waits for the end, checks the exit status and returns all the output."""
        self.popen.wait(PATIENCE)
        self._reader.join(PATIENCE)
        assert self.popen.returncode == status, f"exit {self.popen.returncode}\n{self.output}"
        return self.output

    def kill(self):
        self.popen.kill()
        self.popen.wait()


class Server(Process):
    def __init__(self, *arguments, store="none", port=0, **options):
        super().__init__(command("parlor-server", "--listen", f"127.0.0.1:{port}",
                                 "--store", store, *arguments), **options)
        self.address = self.expect("listening on").split()[-1]
        self.port = int(self.address.split(":")[1])

    def stop(self):
        self.popen.terminate()
        return self.finish()
