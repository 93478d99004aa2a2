"""A Swiss tournament of many bots: how long each round takes to pair, and what a turn of another
match takes meanwhile. See docs/tournaments.md."""
import argparse
import multiprocessing
import random
import re
import resource
import selectors
import tempfile
import time
from multiprocessing.connection import Connection
from pathlib import Path

from harness import Server
from wire import Client

THROWS = ("rock", "paper", "scissors")
QUIET_SECONDS = 1.0
TURN_GAP_SECONDS = 0.002


def time_turns(port: int, pipe: Connection) -> None:
    """Plays another match, and sends each turn's milliseconds whenever it is asked to."""
    player = Client(port, "bystander", bot=True)
    player.create("rps", ["mine", "mine"], {"rounds": 100000, "move_ms": 0, "bank_ms": 0})
    due = [player.due(), player.due()]
    while True:
        times = []
        while not pipe.poll(TURN_GAP_SECONDS):
            began = time.perf_counter()
            for state in due:
                player.move(state, "rock")
            due = [player.due(), player.due()]
            times.append(1000 * (time.perf_counter() - began))
        pipe.recv()
        pipe.send(sorted(times))


def take_times(pipe: Connection) -> list[float]:
    pipe.send(None)
    return list(pipe.recv())


def play(bots: list[Client]) -> None:
    """Until each has heard of the tournament's end."""
    dice, selector = random.Random(1), selectors.DefaultSelector()
    for bot in bots:
        selector.register(bot.socket, selectors.EVENT_READ, bot)
    while selector.get_map():
        for key, _ in selector.select():
            message = key.data.read()
            while True:
                if message.state.legal:
                    key.data.move(message.state, dice.choice(THROWS))
                elif message.HasField("ping"):
                    key.data.send("pong")
                elif message.tournament.ended:
                    selector.unregister(key.fileobj)
                if not key.data.has_buffered():
                    break
                message = key.data.read()


def describe(times: list[float]) -> str:
    return (f"median {times[len(times) // 2]:.2f} ms, 99% {times[len(times) * 99 // 100]:.2f} ms, "
            f"longest {times[-1]:.1f} ms, of {len(times)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bots", type=int, default=1000)
    count = parser.parse_args().bots
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with tempfile.TemporaryDirectory() as folder:
        server = Server(store=Path(folder, "store.db"))
        ours, theirs = multiprocessing.Pipe()
        bystander = multiprocessing.Process(target=time_turns, args=(server.port, theirs))
        bystander.start()
        try:
            organiser = Client(server.port, "organiser", bot=True)
            settings = [{"key": "rounds", "value": "3"}, {"key": "move_ms", "value": "60000"}]
            code = organiser.ask("create_tournament", format="swiss", watch=True,
                                 games=[{"game": "rps", "settings": settings}]).tournament
            bots = [Client(server.port, f"bot {number}", bot=True) for number in range(count)]
            for bot in bots:
                bot.ask("enter_tournament", tournament=code)
            take_times(ours)
            time.sleep(QUIET_SECONDS)
            before = take_times(ours)
            organiser.send("start_tournament", tournament=code)
            play([*bots, organiser])
            during = take_times(ours)
        finally:
            bystander.kill()
            log = server.stop()
    paired = [float(each) for each in re.findall(r"paired in ([\d.]+) ms", log)]
    print(f"{count} bots, {len(paired)} rounds, each paired in {min(paired)} to {max(paired)} ms")
    print(f"a turn of another match, before: {describe(before)}")
    print(f"a turn of another match, during: {describe(during)}")


if __name__ == "__main__":
    main()
