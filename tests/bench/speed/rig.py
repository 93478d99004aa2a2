"""Starts the servers that are compared, and runs the load generator against them."""
import json
import os
import shutil
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Optional, Sequence

HERE = Path(__file__).resolve().parent
NODE_NEEDED = 22


def on_processor(index: int, command: Sequence[object]) -> list[str]:
    """Left to the scheduler, a server and its load share a core in some runs and not in others."""
    processor = sorted(os.sched_getaffinity(0))[index]
    return ["taskset", "--cpu-list", str(processor), *map(str, command)]


@dataclass
class Sample:
    reveals: int
    cpu_seconds: float
    seconds: float
    idle_bytes: int
    bytes: int
    p99_ms: float
    start_seconds: float

    @property
    def rate(self) -> float:
        """Rounds of rps for each second of the server's CPU."""
        return self.reveals / 2 / self.cpu_seconds


@dataclass
class Rig:
    build: Path
    scratch: Path

    def _measure(self, dialect: str, server: Sequence[object], load: dict[str, int]) -> Sample:
        began = time.monotonic()
        with subprocess.Popen(on_processor(0, server), stdout=subprocess.PIPE,
                              text=True) as running:
            try:
                assert running.stdout
                port = running.stdout.readline().rpartition(":")[2].strip()
                start_seconds = time.monotonic() - began
                options = [f"--{key.replace('_', '-')}" + ("" if value is True else f"={value}")
                           for key, value in load.items()]
                output = subprocess.check_output(on_processor(-1, [
                    self.build / "bench" / "load", dialect, f"--port={port}",
                    f"--pid={running.pid}", *options]))
            finally:
                running.terminate()
        return Sample(start_seconds=start_seconds, **json.loads(output))

    def relay(self, **load: int) -> Sample:
        return self._measure("relay", [self.build / "bench" / "relay"], load)

    def colyseus(self, **load: int) -> Sample:
        return self._measure("colyseus", ["node", self.build / "bench/colyseus/room.js"], load)

    def parlor(self, store: Optional[Path], /, **load: int) -> Sample:
        return self._measure("parlor", [
            self.build / "bin" / "parlor-server", "--listen", "127.0.0.1:0", "--quiet",
            "--store", store or "none", "--limit", "connections_per_address=16000"], load)

    def fresh_store(self, copy_of: Optional[Path] = None) -> Path:
        for file in self.scratch.glob("fresh.db*"):
            file.unlink()
        if copy_of:
            shutil.copy(copy_of, self.scratch / "fresh.db")
        return self.scratch / "fresh.db"

    def install_colyseus(self) -> Optional[str]:
        """Returns why it cannot be had, or None."""
        if not (shutil.which("node") and shutil.which("npm")):
            return "node and npm are not both on PATH"
        version = subprocess.check_output(["node", "--version"], text=True).strip()
        if int(version[1:].split(".")[0]) < NODE_NEEDED:
            return f"it needs Node {NODE_NEEDED}, and this is {version}"
        folder = self.build / "bench" / "colyseus"
        shutil.copytree(HERE / "colyseus", folder, dirs_exist_ok=True)
        npm = subprocess.run(["npm", "install", "--silent", "--ignore-scripts"], cwd=folder)
        return "npm could not install it" if npm.returncode else None
