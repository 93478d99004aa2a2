"""A move that is lost with the connection is played all the same, whoever made it."""
import pytest

from harness import run
from programs import finished_codes
from relay import Relay, cut_at_first
from wire import Client

# A list that two moves sort: 3 and then 2.
REVERSE = ["play", "reverse", "--set", "list=3,1,2"]


def test_plain_mode_sends_a_lost_move_again(server):
    with Relay(server, cut_at_first("move")) as relay:
        output = run("parlor", "--server", relay.address, *REVERSE, input="3\n2\n").stdout
    assert "Reconnected." in output and "2 moves" in output


def test_plain_mode_sends_a_lost_resignation_again(server):
    with Relay(server, cut_at_first("forfeit")) as relay:
        output = run("parlor", "--server", relay.address, "play", "rps", "--hotseat",
                     input="resign\nrock\n").stdout
    assert "Reconnected." in output and "resigned" in output


@pytest.mark.parametrize("keys", [("3", "Enter"), ("o",)], ids=["keys", "autopilot"])
def test_the_screen_sends_a_lost_move_again(terminal, server, keys):
    with Relay(server, cut_at_first("move")) as relay:
        screen = terminal("--server", relay.address, *REVERSE)
        screen.see("Moves: 0")
        screen.press(*keys).see("Moves: [12]")


def test_a_bot_sends_a_lost_move_again(server, queue):
    rival = Client(server.port, "Rival", bot=True)
    with Relay(server, cut_at_first("move")) as relay:
        bot = queue(relay, "random", "--matches", 1, rounds=1)
        match = rival.ask("queue", game="rps", settings=[{"key": "rounds", "value": "1"}]).match
        rival.move(rival.due(), "rock")
        assert [outcome.fault for outcome in rival.expect("result").outcomes] == ["", ""]
        assert finished_codes(bot) == [match]
