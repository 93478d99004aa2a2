"""Tournaments as the server keeps them."""
import itertools

import pytest

from tournaments import QUICK, enter, is_over, news, organise, play_out, points
from wire import ABANDONED, Client, Refused


@pytest.fixture
def server(start_server):
    return start_server(*QUICK, "--limit", "messages_per_second=100000")


def begin(server, format, names, **fields):
    organiser, code = organise(server, format, players=len(names), **fields)
    return organiser, code, {name: enter(server, code, name) for name in names}


def test_an_odd_round_robin_meets_everybody_once(server):
    end, tables = play_out(*begin(server, "Round Robin", "abcde"))
    assert sorted(tuple(sorted(names)) for names in tables) == \
        list(itertools.combinations("abcde", 2))
    assert [(row.rank, row.name, row.points) for row in end.standings] == \
        [(1, "a", 4), (2, "b", 3), (3, "c", 2), (4, "d", 1), (5, "e", 0)]
    assert (end.heading, end.round) == ("a wins the tournament", 5)


def test_a_knockout_of_five_has_byes_and_one_winner(server):
    end, tables = play_out(*begin(server, "knockout", "abcde"))
    assert len(tables) == 4 and end.heading == "a wins the tournament"
    assert [pairing.note for pairing in end.pairings].count("bye") == 3
    assert [row.status for row in end.standings] == ["", "out", "out", "out", "out"]


def test_a_knockout_between_two_who_always_tie_ends(server):
    end, tables = play_out(*begin(server, "knockout", "ab"), throw=lambda *_: "rock")
    assert len(tables) == 3 and tables[0] == tables[1][::-1]
    assert [row.rank for row in end.standings] == [1, 2] and end.pairings[0].note == "by lot"


def test_equal_players_share_the_win(server):
    end, _ = play_out(*begin(server, "series", "ab"), throw=lambda *_: "rock")
    assert [(row.rank, row.points) for row in end.standings] == [(1, 1.5), (1, 1.5)]
    assert end.heading == "a and b share the win"


def test_a_late_comer_meets_everybody_but_cannot_enter_a_bracket(server):
    organiser, code, players = begin(server, "round-robin", "bcd")
    news(organiser, lambda now: now.round == 1)
    players["a"] = enter(server, code, "a")
    assert points(play_out(organiser, code, players)[0]) == {"a": 3, "b": 2, "c": 1, "d": 0}

    organiser.ask("create_tournament", format="knockout", players=2, games=[{"game": "rps"}])
    code = news(organiser, lambda now: now.format == "knockout").tournament
    players["a"].ask("enter_tournament", tournament=code)
    news(organiser, lambda now: now.tournament == code and now.round == 1)
    with pytest.raises(Refused, match="MATCH_FULL.*bracket"):
        enter(server, code, "late")


def test_a_leaver_resigns_and_gives_walkovers(server):
    organiser, code, players = begin(server, "round-robin", "abcd")
    players["a"].due()
    players["a"].send("leave_tournament", tournament=code)
    players["a"].settle()
    end, tables = play_out(organiser, code, players)
    assert points(end) == {"a": 0, "b": 3, "c": 2, "d": 1} and len(tables) == 3
    assert end.standings[-1].status == "left"


def test_one_who_never_moves_sits_out_the_rest(server):
    organiser, code, players = begin(server, "swiss", "ab", rounds=100,
                                     settings={"rounds": 1, "move_ms": 1500})
    players["b"].move(players["b"].due(), "rock")
    end = news(organiser, is_over)
    assert [(row.name, row.games, row.status) for row in end.standings] == \
        [("b", 1, ""), ("a", 1, "idle")]


def test_those_who_never_move_win_no_points_for_their_places(server):
    organiser, code, players = begin(server, "series", "abc", games=["reverse"], rounds=1,
                                     settings={"list": "2,1"})
    for name in "ab":
        state = players[name].due()
        players[name].send("forfeit", match=state.match, seat=state.seat)
    players["c"].move(players["c"].due(), "2")
    assert points(news(organiser, is_over)) == {"c": 2, "a": 0, "b": 0}


def test_no_lot_names_a_winner_once_everybody_has_gone(start_server):
    server = start_server(*QUICK, "--limit", "grace_ms=1000")
    organiser, code, players = begin(server, "knockout", "ab")
    for player in players.values():
        player.due()
    for player in players.values():
        player.close()
    assert news(organiser, is_over).stage == ABANDONED


def test_people_get_a_clock_and_keep_their_colours(server):
    organiser, code, players = begin(server, "series", "ab", rounds=2)
    assert players["a"].expect("table").tournament == code
    assert players["a"].due().clock_ms > 30000
    players["a"].ask("watch", match=news(players["a"], lambda now: now.match).match)
    play_out(organiser, code, players)
    tables = [players["b"].expect("table") for _ in range(2)]
    assert [seat.name for seat in tables[0].seats] == [seat.name for seat in tables[1].seats][::-1]
    assert {(seat.name, seat.colour) for table in tables for seat in table.seats} == \
        {("a", 1), ("b", 2)}


def test_people_play_the_usual_preset(server):
    organiser, code, players = begin(server, "swiss", "ab", settings={})
    assert players["a"].expect("table").summary.startswith("15 rounds")


def test_a_game_that_the_host_ends_is_a_tie_so_a_knockout_plays_it_again(start_server, monkeypatch):
    monkeypatch.setenv("PARLOR_HOST_KEY", "key")
    organiser, code, players = begin(start_server(*QUICK), "knockout", "ab")
    first = players["a"].due().match
    organiser.ask("host_action", kind="PROVE", text="key")
    organiser.ask("host_action", kind="END_MATCH", text=first)
    end, played = play_out(organiser, code, players)
    assert len(played) == 1 and end.heading == "a wins the tournament"


def test_one_who_stays_away_is_not_waited_for_twice(start_server):
    server = start_server(*QUICK, "--limit", "grace_ms=300")
    organiser, code, players = begin(server, "swiss", "ab", rounds=3)
    players["a"].due()
    players.pop("a").close()
    assert points(news(organiser, is_over)) == {"b": 3, "a": 0}


def test_it_survives_kill_9_and_is_in_the_history(start_server, tmp_path):
    server = start_server(*QUICK, store=tmp_path / "store.db")
    organiser, code, players = begin(server, "round-robin", "abcd")
    before, _ = play_out(organiser, code, players,
                         until=lambda now: now.round == 2 and all(p.match for p in now.pairings))
    server.kill()

    server = start_server(*QUICK, store=tmp_path / "store.db")
    organiser = Client(server.port, "organiser", organiser.token, bot=True)
    after = organiser.ask("watch_tournament", tournament=code)
    assert points(after) == points(before) and after.pairings == before.pairings and after.may_end
    players = {name: enter(server, code, name, token=old.token) for name, old in players.items()}
    end, _ = play_out(organiser, code, players)
    assert points(end) == {"a": 3, "b": 2, "c": 1, "d": 0}
    server.kill()

    again = Client(start_server(store=tmp_path / "store.db").port, "d", players["d"].token)
    listed, = again.ask("get_tournaments", past=True).tournaments
    assert (listed.tournament, listed.heading) == (code, "a wins the tournament")
    assert again.ask("get_tournament", tournament=code.lower()).standings == end.standings


def test_only_the_organiser_starts_or_ends_it(server):
    organiser, code = organise(server, "swiss", unlisted=True)
    ada = enter(server, code, "ada")
    with pytest.raises(Refused, match="at least two"):
        organiser.ask("start_tournament", tournament=code)
    bob = Client(server.port, "bob")
    assert not bob.ask("get_tournaments").tournaments
    with pytest.raises(Refused, match="IS_TOURNAMENT"):
        bob.ask("join", match=code)
    bob.ask("enter_tournament", tournament=code)
    for request in ("start_tournament", "end_tournament"):
        with pytest.raises(Refused, match="DENIED"):
            ada.ask(request, tournament=code)
    organiser.ask("start_tournament", tournament=code)
    assert ada.expect("table").unlisted
    organiser.ask("end_tournament", tournament=code)
    assert news(bob, is_over).stage == ABANDONED


@pytest.mark.parametrize("fields, why", [
    ({"format": "league"}, "formats are series"),
    ({"format": "round-robin", "players": 65}, "2 to 64 players"),
    ({"format": "swiss", "rounds": 101}, "at most 100"),
    ({"format": "swiss", "games": ["chess"]}, "chess"),
    ({"format": "swiss", "games": []}, "1 to 16 games"),
    ({"format": "heats"}, "finalists"),
])
def test_a_bad_plan_is_refused_with_its_cause(server, fields, why):
    with pytest.raises(Refused, match=why):
        organise(server, **fields)


def test_a_connection_follows_a_limited_number(server):
    ada = Client(server.port, "ada")
    with pytest.raises(Refused, match="at most 8 tournaments"):
        for _ in range(9):
            ada.ask("create_tournament", games=[{"game": "rps"}])


def test_bots_alone_are_paced_only_while_a_person_watches(server, start):
    organiser, code = organise(server, "series", settings={"rounds": 300}, players=2, rounds=2)
    watcher = Client(server.port, "watcher")
    watcher.ask("watch_tournament", tournament=code)
    for _ in range(2):
        start("parlor-bot", "random", "--server", server.address, "--join", code)
    match = news(watcher, lambda now: now.pairings and now.pairings[0].match).pairings[0].match
    watcher.ask("watch", match=match)
    assert watcher.expect("state").step < 250
    watcher.close()
    assert [row.games for row in news(organiser, is_over).standings] == [2, 2]
