"""Short cuts that the server's tests share."""
from contextlib import contextmanager

import pytest

from wire import Client, Refused


def pair(server, game="rps", bot=False, **settings):
    """Ada and Bo at a table that has started, and its code."""
    ada, bo = Client(server.port, "Ada", bot=bot), Client(server.port, "Bo", bot=bot)
    code = ada.create(game, ["mine", "open"], settings).match
    bo.ask("join", match=code)
    return ada, bo, code


def play_round(ada, bo, ada_move="rock", bo_move="scissors"):
    ada.move(ada.due(), ada_move)
    bo.move(bo.due(), bo_move)


def registered(server, *names, **hello):
    """A client for each new account, whose password is its name."""
    clients = [Client(server.port, name, **hello) for name in names]
    for client in clients:
        client.register(client.name)
    return clients


def start_match(host, rival, game="rps", **fields):
    host.unread.clear()
    rival.unread.clear()
    return rival.ask("join", match=host.create(game, ["mine", "open"], **fields).match)


def resign(loser, table):
    seat = [seat.name for seat in table.seats].index(loser.name)
    loser.send("forfeit", match=table.match, seat=seat)
    return loser.expect("result", lambda result: result.match == table.match)


def win(winner, loser, rounds=5, **fields):
    """The Result of a match of rps that the loser resigns after some rounds."""
    winner.settle()
    table = start_match(winner, loser, **fields)
    for _ in range(rounds):
        play_round(winner, loser)
    loser.due()
    result = resign(loser, table)
    winner.expect("result")
    return result


def assert_serves(server, name="Witness", **options):
    """A newcomer can play a whole match."""
    client = Client(server.port, name, **options)
    client.create("rps", ["mine", "mine"], {"rounds": 3})
    result = client.play(lambda state: ["rock", "paper"][state.seat])
    assert [outcome.score for outcome in result.outcomes] == [0, 3]
    client.close()


@contextmanager
def refused(code, words="", closing=False):
    with pytest.raises(Refused) as caught:
        yield
    assert (caught.value.code, caught.value.closing) == (code, closing), caught.value
    assert words in caught.value.text


def limits(**values):
    return [word for key, value in values.items() for word in ("--limit", f"{key}={value}")]
