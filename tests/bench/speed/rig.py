"""The servers that are compared, and how each is started."""
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Optional

from trial import Trial

HERE = Path(__file__).resolve().parent
NODE_NEEDED = 22


@dataclass
class Rig:
    build: Path
    scratch: Path

    def _trial(self, dialect: str, server: list[object], load: dict[str, int]) -> Trial:
        return Trial(server, [self.build / "bench" / "load", dialect], load)

    def relay(self, **load: int) -> Trial:
        return self._trial("relay", [self.build / "bench" / "relay"], load)

    def colyseus(self, **load: int) -> Trial:
        return self._trial("colyseus", ["node", self.build / "bench/colyseus/room.js"], load)

    def parlor(self, store: Optional[Path], /, **load: int) -> Trial:
        return self._trial("parlor", [
            self.build / "bin" / "parlor-server", "--listen", "127.0.0.1:0", "--quiet",
            "--store", store or "none", "--limit", "connections_per_address=16000",
            # The load answers no ping until its last connection has logged in.
            "--limit", "heartbeat_ms=600000"], load)

    def fresh_store(self, copy_of: Optional[Path] = None) -> Path:
        store = Path(tempfile.mkdtemp(prefix="fresh", dir=self.scratch), "store.db")
        if copy_of:
            shutil.copy(copy_of, store)
        return store

    def remove_fresh_stores(self) -> None:
        for folder in self.scratch.glob("fresh*"):
            shutil.rmtree(folder)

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
