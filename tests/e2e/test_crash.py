"""Whatever a client has been told survives kill -9."""
import os
import random
import threading
from collections import Counter

from harness import run, wait_until
from programs import finished_codes
from wire import REPLAY_HEADER, Client, pb

GAMES = {"rps": {"rounds": 60}, "pigtail": {}, "sheep": {"ticks": 60}, "reverse": {"size": 5}}
MATCHES_OF_EACH = 50
AT_ONCE = 10
KILLS = 50
BANK_MS = 600_000  # so that a loaded machine causes no timeouts


class Witness:
    """A bot that queues for every game, and remembers all that it was told."""

    def __init__(self):
        self.token = os.urandom(32)
        self.dice = random.Random(5)
        self.games = {}    # by match
        self.states = {}   # by match and step
        self.results = {}  # by match

    def connect(self, port):
        self.client = Client(port, "Witness", self.token, resume=True, bot=True)
        for match in self.games.keys() - self.results.keys():
            self.client.send("join", match=match, resume=True)
        self.client.settle()
        self.moves = {}  # one that was never told of may be changed after a restart
        self.queued = Counter()
        self.tickets = set()
        while self.client.unread:
            self.take(self.client.unread.pop(0))
        self.queue_more()

    def queue_more(self):
        for game, settings in GAMES.items():
            begun = [match for match, played in self.games.items() if played == game]
            unfinished = sum(match not in self.results for match in begun)
            room = min(MATCHES_OF_EACH - len(begun), AT_ONCE - unfinished)
            while self.queued[game] < room:
                self.queued[game] += 1
                self.client.send("queue", request=1, game=game, settings=[
                    {"key": key, "value": str(value)}
                    for key, value in {**settings, "bank_ms": BANK_MS}.items()])

    def take(self, message):
        assert not message.HasField("error"), message.error
        table, state, result = message.table, message.state, message.result
        if table.match and message.request:
            self.tickets.add(table.match)
        if table.match and table.phase != pb.WAITING:
            self.games[table.match] = table.game
            if table.match in self.tickets:
                self.tickets.remove(table.match)
                self.queued[table.game] -= 1
        if state.match:
            told = (state.seat, state.turn, state.view)
            assert self.states.setdefault((state.match, state.step), told) == told
        if state.legal:
            self.client.move(state, self.moves.setdefault((state.match, state.turn),
                                                          self.dice.choice(state.legal)))
        if result.match:
            assert self.results.setdefault(result.match, result) == result

    def play(self, messages):
        while messages and len(self.results) < MATCHES_OF_EACH * len(GAMES):
            message = self.client.read()
            self.take(message)
            if message.HasField("result"):
                self.queue_more()
            messages -= 1


def test_200_matches_survive_50_kills(start_server, start, tmp_path):
    store = tmp_path / "store.db"
    server = start_server("--quiet", store=store)
    bots = [start("parlor-bot", "random", "--server", server.address, "--name", f"{game} bot",
                  "--game", game, "--matches", MATCHES_OF_EACH, "--at-once", AT_ONCE,
                  *(f"--set={key}={value}"
                    for key, value in {**settings, "bank_ms": BANK_MS}.items()))
            for game, settings in GAMES.items()]
    # A bot that has never reached its server does not wait for it.
    doorman = Client(server.port, "Doorman")
    wait_until(lambda: doorman.ask("get_lobby").players > len(bots), "the bots")

    witness = Witness()
    dice = random.Random(9)
    for _ in range(KILLS):
        witness.connect(server.port)
        witness.play(dice.randrange(200))
        killer = threading.Timer(dice.uniform(0, 0.002), server.kill)
        killer.start()
        try:
            witness.play(100)
        except (EOFError, ConnectionError):
            pass
        killer.join()
        server = start_server("--quiet", store=store, port=server.port)
    assert 0 < len(witness.results) < 200, "the kills must fall among the matches"
    witness.connect(server.port)
    witness.play(-1)
    for bot, game in zip(bots, GAMES):
        counted = finished_codes(bot)
        assert sorted(counted) == sorted(m for m, played in witness.games.items() if played == game)

    server.kill()
    auditor = Client(start_server("--quiet", store=store).port, "Witness", witness.token)
    assert Counter(witness.games.values()) == dict.fromkeys(GAMES, MATCHES_OF_EACH)
    replayed = {}
    for match, result in witness.results.items():
        assert auditor.record(match).outcomes == result.outcomes
        assert all(o.fault == "" or witness.games[match] == "reverse" for o in result.outcomes)
        seat = [outcome.name for outcome in result.outcomes].index("Witness")
        page = pb.Views(more=True)
        while page.more:
            page = auditor.ask("get_views", match=match, seat=seat, **{"from": page.next})
            replayed.update({(match, s.step): (s.seat, s.turn, s.view) for s in page.states})
        (tmp_path / "a.replay").write_bytes(REPLAY_HEADER + auditor.record_bytes(match))
        run("parlor", "replay", tmp_path / "a.replay", "--verify")
    assert [key for key, told in witness.states.items() if replayed[key] != told] == []
