"""Tournaments for the tests, over the wire."""
import json

from harness import run
from wire import FINISHED, Client

QUICK = ("--limit", "round_pause_ms=1")


def organise(server, format, games=("rps",), settings=None, **fields):
    """Returns an organiser who does not play, and the code."""
    listed = [{"key": key, "value": str(value)}
              for key, value in ({"rounds": 1} if settings is None else settings).items()]
    organiser = Client(server.port, "organiser", bot=True)
    made = organiser.ask("create_tournament", format=format, watch=True, **fields,
                         games=[{"game": game, "settings": listed} for game in games])
    return organiser, made.tournament


def enter(server, code, name, **options):
    client = Client(server.port, name, **options)
    client.ask("enter_tournament", tournament=code)
    return client


def news(client, where):
    return client.expect("tournament", where)


def is_over(tournament):
    return tournament.stage >= FINISHED


def play_out(organiser, code, players, throw=None, until=is_over):
    """Plays rps of one round at each table. Unless throw(name, rival) says otherwise, the name that
    comes first wins. Returns the last Tournament, and the names at each table that was played."""
    throw = throw or (lambda name, rival: "paper" if name < rival else "rock")
    played = {}
    while not until(now := organiser.ask("get_tournament", tournament=code)):
        due = [pairing for pairing in now.pairings
               if pairing.match and not pairing.decided and pairing.match not in played]
        for pairing in due:
            names = played[pairing.match] = tuple(seat.name for seat in pairing.seats)
            for name, rival in (names, names[::-1]):
                state = players[name].expect("state", lambda state: state.match == pairing.match)
                players[name].move(state, throw(name, rival))
        if not due:
            news(organiser, lambda tournament: True)
    return now, list(played.values())


def points(tournament):
    return {row.name: row.points for row in tournament.standings}


def printed_standings(server, code):
    return json.loads(run("parlor", "--server", server.address, "standings", code, "--json").stdout)
