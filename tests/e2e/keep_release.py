"""`make fixtures`: keeps what this release stores and says, for every later one to be held to."""
import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from harness import ROOT, Server, run, wait_until
from league import DOWN, RIGHT, Caller, League, files
from tables import pair, play_round, win
from tournaments import QUICK, enter, organise, play_out, printed_standings
from wire import REPLAY_HEADER, Client

TOKEN = b"the token of the kept guest"
PASSWORD = "the kept password"
GAMES = {"rps": {"rounds": 5}, "pigtail": {}, "reverse": {"size": 5},
         "sheep": {"map": "random", "ticks": 30, "tick_ms": 0}}
PROGRAMS = ["parlor", "parlor-server", "parlor-bot", "parlor-arena"]
DICE = random.Random(1)
THREE = "entries/Åse", "entries/bob.py", "voter"
COMPETITIONS = {
    "solo": ("entries", "voter"),
    "round-robin": THREE,
    "shared": (*THREE, "grazer"),  # grazer is added by a second run
}
COMPETITION_OPTIONS = "--maps", "maps", "--games", 2, "--set", "ticks=12"
KEYLESS = ("--no-tls",)  # keeps private keys out of the repository
TOURNAMENT_PLAYERS = "a", "b", "c", "d"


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
    server = Server(*KEYLESS, store=folder / "store.db")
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


def enter_all(server, code):
    return {name: enter(server, code, name, token=TOKEN + name.encode())
            for name in TOURNAMENT_PLAYERS}


def places(server, code):
    return [[row[key] for key in ("rank", "name", "points", "games")]
            for row in printed_standings(server, code)["standings"]]


def keep_tournaments(folder):
    """A store with a finished Swiss, and a knockout that has its final left."""
    server = Server(*KEYLESS, *QUICK, store=folder / "tournaments.db")
    organiser, swiss = organise(server, "swiss", players=4, rounds=2)
    players = enter_all(server, swiss)
    play_out(organiser, swiss, players)
    knockout = organiser.ask("create_tournament", format="knockout", watch=True, players=4, games=[
        {"game": "rps", "settings": [{"key": "rounds", "value": "1"}]}]).tournament
    for player in players.values():
        player.ask("enter_tournament", tournament=knockout)
    play_out(organiser, knockout, players, until=lambda now: now.round == 2)
    notes = {"finished": swiss, "unfinished": knockout,
             "standings": {code: places(server, code) for code in (swiss, knockout)}}
    server.stop()
    (folder / "tournaments.json").write_text(json.dumps(notes, indent=1) + "\n")


def keep_client_keys(folder):
    """What `parlor` saves for an account and for a guest, and a store that knows both."""
    keys = folder / "client-keys"
    keys.mkdir()
    server = Server(*KEYLESS, store=keys / "store.db")

    def parlor(name, *arguments, **options):
        return run("parlor", "--server", server.address, "--name", name, *arguments,
                   env={**os.environ, "XDG_STATE_HOME": str(keys.resolve())}, **options)

    with tempfile.NamedTemporaryFile("w") as password:
        print(PASSWORD, file=password, flush=True)
        parlor("Cy", "--account-file", password.name, "register")
    for name in "Cy", "Di":
        parlor(name, "play", "reverse", "--private", "--set", "list=2,1", input="2\n")
    server.stop()


def keep_competitions(folder):
    """A folder of each format, without the report's pages, which a run rewrites."""
    kept = folder / "competition"
    for inputs in "entries", "maps":
        shutil.copytree(ROOT / "tests/fixtures/1.0.0/competition" / inputs, kept / inputs)
    for format, entrants in [("shared", THREE), *COMPETITIONS.items()]:
        run("parlor-arena", "run", "sheep", *entrants, *COMPETITION_OPTIONS, "--format", format,
            "--out", format, cwd=kept)
    for page in kept.rglob("*.html"):
        page.unlink()
    for games in kept.glob("*/report"):
        shutil.rmtree(games)


def describe_league(league, tokens):
    """All that a league has stored, as its readers get it."""
    def describe_student(student):
        me, draft = student.call("me"), student.call("draft")
        del me["link"]  # it has the port in it
        versions = [student.call(f"version?number={each['number']}") for each in me["versions"]]
        return {"me": me, "draft": draft, "versions": versions,
                "set_aside": [student.call(f"draft?revision={each['revision']}")
                              for each in draft["kept"]],
                "games": [student.call(f"game?id={game['id']}")["seats"]
                          for version in versions for game in version["kept_games"]]}

    return {"code": league.code, "teacher": league.teacher.token,
            "board": league.teacher.call("teacher/students")["board_link"].split("#")[1],
            "standings": list(league.rows().values()),
            "students": {token: describe_student(Caller(league, token)) for token in tokens}}


def keep_league(folder):
    """An open league with a deadline, an extension, a nickname, drafts and a chosen version."""
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "lane.txt").write_text("S*****.\n.......\n")
        Path(scratch, "secret.txt").write_text("S**....\n.......\n")
        league = League(folder.resolve() / "league", "sheep", "voter", *KEYLESS,
                        "--maps", "lane.txt", "--hidden-maps", "secret.txt", "--set", "ticks=8",
                        "--games", 3, "--deadline", "2999-01-01T12:00Z", cwd=scratch)
    ase, bo, idle = students = [league.join(name) for name in ("Åse", "Bo", "Idle")]
    ase.call("nickname", {"nickname": "Wool"})
    league.teacher.call("teacher/deadline", {"deadline": 32_480_000_000_000, "student": bo.id})
    for student in ase, bo:
        for text in RIGHT, DOWN:
            student.call("draft", {"files": files(text), "keep": True})
            student.hand_in(text)
            student.latest("figure")
    ase.call("choose", {"version": 1})
    idle.try_out(DOWN)
    wait_until(lambda: league.settled("Wool", "Bo", "voter")["Wool"]["version"] == 1)
    notes = describe_league(league, [student.token for student in students])
    league.stop()
    (folder / "league.json").write_text(json.dumps(notes, indent=1) + "\n")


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
    keep_tournaments(kept)
    keep_client_keys(kept)
    keep_competitions(kept)
    keep_league(kept)
    keep_exchange(kept)
    describe_protocol(kept / "protocol.descriptors")
    (kept / "flags.json").write_text(json.dumps(list_flags(), indent=1) + "\n")
