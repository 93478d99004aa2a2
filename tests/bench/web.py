"""What it costs the gateway when many browsers watch one sheep map at five ticks a second.

Each stream is a visitor of its own, as a browser is, and must receive every tick.
"""
import argparse
import os
import selectors
import sys
from pathlib import Path

from gateway import Gateway
from harness import PATIENCE, Server

TICK_MS = 200
SHEEP = 16
TARGET_STREAMS, TARGET_SHARE, TARGET_MEGABYTES = 200, 0.2, 50
# The wolf is walled in and the sheep stand still, so the view keeps its full size to the end.
MAP = "\n".join(["WX" + "." * 16, "XX" + "S" * SHEEP] + ["*..*.X*..*..*.X*..", "." * 18] * 6)


def cpu_seconds(process: int) -> float:
    return int(Path(f"/proc/{process}/schedstat").read_text().split()[0]) / 1e9


def peak_megabytes(process: int) -> float:
    lines = Path(f"/proc/{process}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith("VmHWM:")) * 1024 / 1e6


def read_to_the_result(watchers: list) -> list[bytearray]:
    received = [bytearray() for _ in watchers]
    with selectors.DefaultSelector() as selector:
        for watcher, data in zip(watchers, received):
            selector.register(watcher.stream, selectors.EVENT_READ, data)
        while selector.get_map():
            for key, _ in selector.select(PATIENCE) or sys.exit("The streams fell silent."):
                key.data.extend(os.read(key.fd, 65536) or sys.exit("A stream was cut off."))
                if b'"result":{' in key.data[-65536:]:
                    selector.unregister(key.fileobj)
    return received


def measure(gateway: Gateway, streams: int, ticks: int) -> bool:
    host, last = gateway.enter("Host"), gateway.enter("Last")
    code = host.create("sheep", SHEEP, own=SHEEP - 1, map=MAP, ticks=ticks, tick_ms=TICK_MS,
                       countdown_ms=0)
    watchers = [gateway.enter(f"Watcher {number}") for number in range(streams)]
    for watcher in watchers:
        watcher.send(watch={"match": code})
        watcher.next("table")
    host.stream.close()
    last.stream.close()

    before = cpu_seconds(gateway.popen.pid)
    last.send(join={"match": code})
    received = read_to_the_result(watchers)
    share = (cpu_seconds(gateway.popen.pid) - before) / (ticks * TICK_MS / 1000)
    megabytes = peak_megabytes(gateway.popen.pid)

    whole = sum(data.count(b'"state":{') == ticks + 1 for data in received)
    print(f"{streams} streams, {ticks} ticks, {len(received[0]) // (ticks + 1)} bytes a tick; "
          f"{whole} streams had every tick")
    print(f"gateway: {share:.1%} of a core, {megabytes:.1f} MB at its peak (for {TARGET_STREAMS} "
          f"streams the targets are {TARGET_SHARE:.0%} and {TARGET_MEGABYTES} MB)")
    within = share < TARGET_SHARE and megabytes < TARGET_MEGABYTES
    return whole == streams and (within or streams > TARGET_STREAMS)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--streams", type=int, default=TARGET_STREAMS)
    parser.add_argument("--ticks", type=int, default=150)
    options = parser.parse_args()
    server = Server()
    try:
        gateway = Gateway(server=server)
        try:
            return 0 if measure(gateway, options.streams, options.ticks) else 1
        finally:
            gateway.stop()
    finally:
        server.stop()


if __name__ == "__main__":
    sys.exit(main())
