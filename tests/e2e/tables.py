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
