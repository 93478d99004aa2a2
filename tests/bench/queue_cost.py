"""What a queued game costs Redis and the coordinator, in CPU time and traffic."""
import argparse
import os
import subprocess
import tempfile
import time
from pathlib import Path

from redis_server import RedisServer

STARTER = Path(__file__).resolve().parents[2] / "bot" / "starters" / "sauehjerne.py"
CASES = {
    "pigtail, built-in bots": (2000, ["pigtail", "counter", "draw"]),
    "rps, 1000 rounds, built-in bots": (200, ["rps", "sequential", "random"]),
    "sheep, a course brain": (100, ["sheep", str(STARTER)]),
}
WORKERS = 3
IDLE_SECONDS = 5


def usage(redis: RedisServer) -> tuple[float, float]:
    """The CPU seconds and the bytes of traffic so far."""
    lines = redis.raw("INFO").decode().splitlines()
    info = dict(line.split(":", 1) for line in lines if ":" in line)
    return (float(info["used_cpu_sys"]) + float(info["used_cpu_user"]),
            float(info["total_net_input_bytes"]) + float(info["total_net_output_bytes"]))


def idle_seconds(redis: RedisServer) -> float:
    """Redis's CPU time in a second without games."""
    before = usage(redis)[0]
    time.sleep(IDLE_SECONDS)
    return (usage(redis)[0] - before) / IDLE_SECONDS


def measure(arena: Path, redis: RedisServer, out: Path, games: int, contest: list[str]) -> str:
    seconds_before, bytes_before = usage(redis)
    coordinator = subprocess.Popen(
        [str(arena), "run", *contest, "--games", str(games), "--out", str(out), "--queue",
         redis.url], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, resources = os.wait4(coordinator.pid, 0)
    if status != 0:
        raise SystemExit(f"parlor-arena run {' '.join(contest)} failed")
    seconds, traffic = usage(redis)
    played = len(list(out.glob("replays/*.replay")))
    return (f"{played:>7}{1e6 * (seconds - seconds_before) / played:>12.0f}"
            f"{(traffic - bytes_before) / played / 1000:>12.1f}"
            f"{1e6 * (resources.ru_utime + resources.ru_stime) / played:>16.0f}")


def report(arena: Path, redis: RedisServer, folder: Path) -> None:
    print(f"{'for one game':<34}{'games':>7}{'Redis µs':>12}{'traffic kB':>12}"
          f"{'coordinator µs':>16}")
    for number, (name, (games, contest)) in enumerate(CASES.items()):
        print(f"{name:<34}{measure(arena, redis, folder / str(number), games, contest)}",
              flush=True)
    print(f"Redis with {WORKERS} idle workers: {1e6 * idle_seconds(redis):.0f} µs a second")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bin", type=Path, required=True)
    arena = parser.parse_args().bin / "parlor-arena"
    with tempfile.TemporaryDirectory() as folder:
        redis = RedisServer(Path(folder))
        workers = [subprocess.Popen([str(arena), "worker", "--queue", redis.url, "--jobs", "1"],
                                    stdout=subprocess.DEVNULL) for _ in range(WORKERS)]
        try:
            report(arena, redis, Path(folder))
        finally:
            for worker in workers:
                worker.terminate()
                worker.wait()
            redis.close()


if __name__ == "__main__":
    main()
