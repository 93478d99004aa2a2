"""However its line breaks, parlor-bot plays the matches it was asked to, and counts each once."""
import threading

from harness import PATIENCE, wait_until
from programs import finished_codes
from relay import Relay, cut_at_first
from wire import Client

ONE_ROUND = [{"key": "rounds", "value": "1"}]


def waiting_seats(player, match):
    player.ask("join", match=match)
    return player.due().waiting


def test_a_match_that_ends_while_the_bot_comes_back_counts_once(server, queue):
    is_back, is_over = threading.Event(), threading.Event()

    def delay_joins(message):
        if message.HasField("join"):
            is_back.set()
            is_over.wait(PATIENCE)

    rival = Client(server.port, "Rival", bot=True)
    with Relay(server, delay_joins, cut_at_first("said")) as relay:
        bot = queue(relay, "random", "--matches", 2, rounds=1)
        first = rival.ask("queue", game="rps", settings=ONE_ROUND).match
        due = rival.due()
        wait_until(lambda: waiting_seats(rival, first) == 1 << due.seat, "the bot's move")
        rival.send("chat", match=first, text="cut")
        assert is_back.wait(PATIENCE)
        rival.move(due, "rock")
        rival.expect("result")
        is_over.set()
        second = rival.ask("queue", game="rps", settings=ONE_ROUND).match
        rival.move(rival.due(), "rock")
        assert finished_codes(bot) == [first, second]


def test_a_seat_that_the_bot_was_never_told_of_is_not_asked_for_twice(server, queue):
    rival = Client(server.port, "Rival", bot=True)
    first, second = (rival.ask("queue", game="rps", settings=ONE_ROUND).match for _ in range(2))
    with Relay(server, down=cut_at_first("table")) as relay:
        bot = queue(relay, "random", rounds=1)
        rival.move(rival.due(), "rock")
        assert finished_codes(bot) == [first]
    assert [seat.name for seat in rival.ask("join", match=second).seats if seat.name] == ["Rival"]


def test_more_waiting_seats_than_wrong_guesses_are_asked_for_again(start_server, queue):
    many = ("--matches", 40, "--at-once", 40)
    server = start_server()
    bot = queue(server, "random", *many, rounds=1)
    for _ in range(40):
        bot.expect("match ")
    server.kill()
    server = start_server(port=server.port)
    bot.expect("Connected again")
    rival = queue(server, "random", *many, rounds=1)
    assert sorted(finished_codes(bot)) == sorted(finished_codes(rival))


def test_a_result_is_asked_for_again_when_only_the_finished_table_came(start_server, queue,
                                                                       tmp_path):
    server = start_server(store=tmp_path / "store.db")
    rival = Client(server.port, "Rival", bot=True)
    first, second = cut_at_first("result"), cut_at_first("result")
    with Relay(server, down=lambda message: first(message) or second(message)) as relay:
        bot = queue(relay, "random", rounds=1)
        match = rival.ask("queue", game="rps", settings=ONE_ROUND).match
        rival.move(rival.due(), "rock")
        assert finished_codes(bot) == [match]
