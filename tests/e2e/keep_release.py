"""`make fixtures`: keeps what this release stores and says, for every later one to be held to."""
import json
import os
import random
import subprocess
import sys
from pathlib import Path

from harness import ROOT, Server, run
from tables import pair, play_round, win
from wire import REPLAY_HEADER, Client

TOKEN = b"the token of the kept guest"
PASSWORD = "the kept password"
GAMES = {"rps": {"rounds": 5}, "pigtail": {}, "reverse": {"size": 5},
         "sheep": {"map": "random", "ticks": 30, "tick_ms": 0}}
PROGRAMS = ["parlor", "parlor-server", "parlor-bot", "parlor-arena"]
DICE = random.Random(1)


def choose(state):
    """Mostly draws in pigtail, to keep that game short."""
    return "draw" if "draw" in state.legal and DICE.random() < 0.8 else DICE.choice(state.legal)


def describe_protocol(path):
    subprocess.run(["protoc", f"-I{ROOT / 'proto'}", f"--descriptor_set_out={path}",
                    *sorted((ROOT / "proto").glob("*.proto"))], check=True)


def list_flags():
    """Every program and command, with the flags that its help names."""
    def help_of(*command):
        return run(*command, "--help").stdout

    def words_at_line_starts(text, heading):
        sections = [part for part in text.split("\n\n") if part.startswith(heading)]
        return [line.split()[0] for part in sections for line in part.splitlines()[1:]
                if line[2] != " "]

    commands = [[program, *command] for program in PROGRAMS for command in
                [[], *([word] for word in words_at_line_starts(help_of(program), "Commands:")
                       if word.isalpha())]]
    return {" ".join(command): words_at_line_starts(help_of(*command), "Options")
            for command in commands}


def keep_store(folder):
    """A finished and an unfinished match of each game, two accounts, and a rating."""
    server = Server(store=folder / "store.db")
    guest = Client(server.port, "Guest", TOKEN)
    notes = {"finished": {}, "unfinished": {}}
    for game, settings in GAMES.items():
        code = guest.create(game, ["mine", "mine"], settings).match
        result = guest.play(choose)
        notes["finished"][code] = [outcome.score for outcome in result.outcomes]
        (folder / f"{game}.replay").write_bytes(REPLAY_HEADER + guest.record_bytes(code))
    for game, settings in GAMES.items():
        guest.unread.clear()
        code = guest.create(game, ["mine", "mine"], settings).match
        for _ in range(3):
            state = guest.due()
            guest.move(state, state.legal[0])
        views = guest.ask("get_views", match=code, seat=0)
        notes["unfinished"][code] = views.states[-1].view.SerializeToString().hex()
    ada, bo, _ = pair(server, rounds=1)
    ada.register(PASSWORD)
    bo.register(PASSWORD)
    play_round(ada, bo)
    ada.expect("result")
    bo.expect("result")
    win(ada, bo)
    server.stop()
    (folder / "store.json").write_text(json.dumps(notes, indent=1) + "\n")


def keep_exchange(folder):
    """Both sides of one connection that plays every game, byte for byte."""
    server = Server("--name", "kept")
    guest = Client(server.port, "Guest", TOKEN)
    for game, settings in GAMES.items():
        code = guest.create(game, ["mine", "mine"], settings, seed="kept").match
        guest.ask("get_lobby")
        guest.send("chat", match=code, text="good luck")
        guest.send("move", match=code, turn=1, move="nonsense")
        guest.play(choose)
    guest.settle()
    (folder / "client.frames").write_bytes(guest.sent)
    (folder / "server.frames").write_bytes(guest.received)
    server.stop()


if __name__ == "__main__":
    kept = Path(sys.argv[1])
    if (kept / "store.db").exists():
        sys.exit(f"{kept} is kept already. A new release gets a new VERSION in the Makefile.")
    os.makedirs(kept, exist_ok=True)
    keep_store(kept)
    keep_exchange(kept)
    describe_protocol(kept / "protocol.descriptors")
    (kept / "flags.json").write_text(json.dumps(list_flags(), indent=1) + "\n")
