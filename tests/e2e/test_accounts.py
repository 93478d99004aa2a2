"""Names, tokens, passwords, and what registered players get."""
import pytest

from harness import run
from tables import assert_serves, limits, pair, play_round, refused, win
from wire import Client, Connection, pb, signing_key


@pytest.mark.parametrize("name", ["", "  ", "\u200b", "a\x1b[2J", "a\nb", "a\u202eb"])
def test_an_empty_or_unprintable_name_is_refused(server, name):
    with refused("BAD_NAME", closing=True):
        Client(server.port, name)


@pytest.mark.parametrize("name", ["Ada", " ADA ", "Ａda", "A\u200bda"])
def test_a_name_in_use_is_refused_in_any_spelling(server, name):
    ada = Client(server.port, "Ada")
    with refused("NAME_TAKEN", "in use", closing=True):
        Client(server.port, name)
    assert Client(server.port, "Ada", any_name=True).welcome.name == "Ada 2"
    ada.settle()


def test_a_wrong_token_neither_locks_the_player_out_nor_leaks_the_match(server):
    ada, bo, code = pair(server, rounds=1)
    ada.close()
    bo.expect("table", lambda table: table.seats[0].away)
    for _ in range(5):
        eve = Connection(server.port)
        eve.ask("hello", protocol=1, name="Ada")
        with refused("NAME_TAKEN", closing=True):
            eve.ask("login", token=b"x" * 32, resume=True)
        assert code.encode() not in eve.received
    ada = Client(server.port, "Ada", ada.token, resume=True)
    play_round(ada, bo)
    assert [o.score for o in ada.expect("result").outcomes] == [1, 0]


def test_joining_twice_keeps_the_seat_and_after_the_end_gives_the_result(server):
    ada, bo, code = pair(server, rounds=1)
    assert [seat.mine for seat in bo.ask("join", match=code).seats] == [False, True]
    bo_again = Client(server.port, "Bo", bo.token)
    bo_again.ask("join", match=code)
    assert "taken back" in bo.expect("error").text
    play_round(ada, bo_again)
    result = ada.expect("result")
    late = Client(server.port, "Bo", bo.token)
    late.ask("join", match=code, resume=True)
    assert late.expect("result") == result


def test_a_registered_name_needs_its_password(start_server, tmp_path):
    server = start_server(store=tmp_path / "store.db")
    ada = Client(server.port, "Åda")
    ada.register("open sesame")
    server.stop()
    key = signing_key("open sesame", ada.greeting.server_id, "Åda")
    stored = (tmp_path / "store.db").read_bytes()
    assert bytes(key.verify_key) in stored
    assert not any(secret in stored for secret in (b"open sesame", bytes(key), ada.token))

    server = start_server(store=tmp_path / "store.db")
    for password in (None, "open barley"):
        with refused("NAME_TAKEN", "registered", closing=True):
            Client(server.port, "åDA", ada.token, password)
    assert Client(server.port, "Åda", ada.token, any_name=True).welcome.name == "Åda 2"
    welcome = Client(server.port, "åDA", password="open sesame").welcome
    assert (welcome.name, welcome.registered) == ("Åda", True)


def test_a_guests_token_does_not_open_the_name_once_it_is_registered(start_server, tmp_path):
    server = start_server(store=tmp_path / "store.db")
    ada, bo, code = pair(server)
    ada.register("open sesame")
    server.kill()
    server = start_server(store=tmp_path / "store.db")
    assert Client(server.port, "Ada", ada.token, any_name=True).welcome.name == "Ada 2"
    assert Client(server.port, "Ada", password="open sesame", resume=True).due().match == code


def test_a_recorded_login_is_worth_nothing(start_server, tmp_path):
    (tmp_path / "room").write_text("mellon\n")
    server = start_server("--password-file", tmp_path / "room")
    Client(server.port, "Ada", room_password="mellon").register("open sesame")
    recorded = Client(server.port, "Ada", password="open sesame", room_password="mellon").login
    eve = Connection(server.port)
    eve.ask("hello", protocol=1, name="Ada")
    with refused("DENIED", closing=True):
        eve.ask("login", **recorded)

    class Insider(Client):
        def _sign(self, key, purpose):
            return super()._sign(key, purpose) if purpose == "room" \
                else recorded["account_signature"]

    with refused("NAME_TAKEN", closing=True):
        Insider(server.port, "Ada", recorded["token"], "anything", "mellon")


@pytest.mark.parametrize("saved", ["blå bær", "\ufeffblå bær \r\n", "bla\u030a bær",
                                   " \n\n blå bær\nsecond line\n"])
def test_a_room_password_closes_the_server(start_server, tmp_path, saved):
    (tmp_path / "room").write_bytes(saved.encode())
    server = start_server("--password-file", tmp_path / "room")
    with refused("DENIED", "password is wrong", closing=True):
        Client(server.port, "Eve")
    assert_serves(server, room_password="blå bær")


@pytest.mark.parametrize("saved, words", [(b" \n", "no password"),
                                          ("abc".encode("utf-16"), "UTF-8")])
def test_an_unusable_password_file_is_named(tmp_path, saved, words):
    (tmp_path / "room").write_bytes(saved)
    assert words in run("parlor-server", "--password-file", tmp_path / "room", status=1).stderr


def test_guessing_passwords_is_slowed_for_that_address_alone(start_server, tmp_path):
    (tmp_path / "room").write_text("mellon")
    server = start_server("--password-file", tmp_path / "room", *limits(guesses_per_minute=1))
    ada = Client(server.port, "Ada", room_password="mellon")
    for _ in range(5):
        with refused("DENIED", closing=True):
            Client(server.port, "Eve")
    with refused("TOO_FAST", "guesses", closing=True):
        Client(server.port, "Eve", room_password="mellon")
    Client(server.port, "Ada", ada.token, room_password="mellon")
    assert_serves(server, room_password="mellon", source="127.0.0.2")


def test_guessing_codes_is_slowed_and_a_right_guess_gives_nothing_away(server):
    secret = Client(server.port, "Ada").create("rps", unlisted=True).match
    eve = Client(server.port, "Eve")
    for _ in range(15):
        with refused("NO_SUCH_MATCH"):
            eve.ask("watch", match="222222")
    for code in ("222222", secret):
        with refused("TOO_FAST", "wrong codes"):
            eve.ask("watch", match=code)
    Client(server.port, "Bo").ask("join", match=secret)


def test_taking_a_seat_back_is_no_guess_and_gives_nothing_away(server):
    secret = Client(server.port, "Ada").create("rps", unlisted=True).match
    eve = Client(server.port, "Eve")
    for code in ["222222", secret] * 20:
        with refused("NO_SUCH_MATCH", f"You have no seat in match {code}."):
            eve.ask("join", match=code, game="sheep", resume=True)
    assert eve.ask("join", match=secret).phase == pb.PLAYING


def test_ratings_and_history_count_what_they_should(start_server, tmp_path):
    server = start_server(store=tmp_path / "store.db")
    ada, bo, eve = (Client(server.port, name) for name in ("Ada", "Bo", "Eve"))

    def match(rival, **fields):
        return win(ada, rival, **fields).match

    as_guests = match(bo)
    ada.register("a")
    bo.register("b")
    rated, seeded, with_guest = match(bo), match(bo, seed="7"), match(eve)
    private = match(eve, unlisted=True)
    ratings = eve.ask("get_ratings", game="rps").ratings
    assert [(r.name, r.rating, r.matches) for r in ratings] == [("Ada", 1516, 1), ("Bo", 1484, 1)]
    assert not eve.ask("get_ratings", game="sheep").ratings
    public = [(with_guest, False), (seeded, False), (rated, True), (as_guests, False)]
    assert [(m.match, m.rated) for m in bo.ask("get_history", name="ada").matches] == public
    assert [m.match for m in eve.ask("get_history").matches] == [private, with_guest]
    assert len(ada.ask("get_history").matches) == 5
