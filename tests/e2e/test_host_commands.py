"""Resetting a password, removing an account and backing up, with the server running or not."""
import shutil
import stat

import pytest

from harness import ROOT, run
from tables import play_round, refused, registered, start_match, win
from wire import Client


@pytest.fixture
def store(tmp_path):
    return tmp_path / ("a folder with a long name " * 5) / "store.db"


@pytest.fixture
def server(start_server, store):
    return start_server(store=store)


@pytest.fixture(params=["running", "killed"])
def host(request, server, start_server, store):
    """host(*arguments) runs a command, and gives its output and the server that runs after it."""
    def command(*arguments):
        if request.param == "killed":
            server.kill()
        output = run("parlor-server", *arguments, "--store", store).stdout
        return output, server if request.param == "running" else start_server(store=store)
    return command


def test_a_reset_password_opens_the_same_account(server, host):
    ada, bo = registered(server, "Åda", "Bo")
    finished, unfinished = win(ada, bo).match, start_match(ada, bo).match
    output, after = host("reset-password", "åda")
    if after is server:
        with refused("NAME_TAKEN", "reset", closing=True):
            ada.expect("result")
    with refused("NAME_TAKEN", closing=True):
        Client(after.port, "Åda", ada.token, "Åda")
    ada = Client(after.port, "Åda", password=output.split()[-1], resume=True)
    assert ada.due().match == unfinished
    assert [match.match for match in ada.ask("get_history").matches] == [finished]


def test_the_host_can_choose_the_password(server, host, tmp_path):
    registered(server, "Ada")
    (tmp_path / "new").write_bytes("\ufeffblå bær\r\n".encode())
    after = host("reset-password", "Ada", "--password-file", tmp_path / "new")[1]
    assert Client(after.port, "Ada", password="blå bær").welcome.registered


def assert_inherits_nothing(server, name, codes):
    heir, = registered(server, name)
    assert not heir.ask("get_history").matches
    assert name not in [row.name for row in heir.ask("get_ratings", game="rps").ratings]
    for code in codes:
        with refused("NO_SUCH_MATCH"):
            heir.ask("join", match=code, resume=True)


def test_whoever_takes_a_removed_name_inherits_nothing(server, host, start_server, store):
    ada, bo, cy = registered(server, "Ada", "Bo", "Cy")
    codes = [win(ada, bo).match, win(ada, bo, unlisted=True).match, start_match(ada, bo).match,
             ada.create("rps", unlisted=True).match,
             ada.create("reverse", ["mine", "open", "open"], unlisted=True).match]
    for rival in (bo, cy):
        rival.ask("join", match=codes[-1])
    after = host("remove-account", "ADA")[1]
    assert_inherits_nothing(after, "Ada", codes)
    after.kill()
    after = start_server(store=store)
    assert not Client(after.port, "Ada", password="Ada", resume=True).ask("get_history").matches
    bo = Client(after.port, "Bo", password="Bo")
    assert [m.match for m in bo.ask("get_history").matches] == codes[2::-1]
    assert [seat.fault for seat in bo.ask("join", match=codes[-1]).seats] == ["left", "", ""]


def test_an_account_from_the_first_release_keeps_its_past_until_it_is_removed(start_server,
                                                                              tmp_path):
    store = shutil.copy(ROOT / "tests/fixtures/1.0.0/store.db", tmp_path)
    server = start_server(store=store)
    codes = [m.match for m in Client(server.port, "Eve").ask("get_history", name="Ada").matches]
    assert len(codes) == 2
    run("parlor-server", "remove-account", "Ada", "--store", store)
    assert_inherits_nothing(server, "Ada", codes)


def test_a_backup_is_one_whole_file(server, host, start_server, store, tmp_path):
    ada, bo = registered(server, "Ada", "Bo")
    result, unfinished = win(ada, bo), start_match(ada, bo).match
    play_round(ada, bo)
    ada.due()
    host("backup", tmp_path / "copy.db")
    assert stat.S_IMODE((tmp_path / "copy.db").stat().st_mode) == 0o600
    assert not list(store.parent.glob("*copy*"))
    ada = Client(start_server(store=tmp_path / "copy.db").port, "Ada", password="Ada")
    assert not ada.ask("join", match=unfinished).rated, "its players may have seen what follows"
    assert ada.due().turn == 2
    ada.ask("watch", match=result.match)
    assert ada.expect("result") == result


def test_mistakes_are_named_and_change_nothing(server, store, tmp_path):
    def refusal(*arguments, store=store, status=1):
        return run("parlor-server", *arguments, "--store", store, status=status).stderr

    assert "no account called 'Nobody'" in refusal("remove-account", "Nobody")
    assert "no account called 'Nobody'" in refusal("reset-password", "Nobody")
    assert "plain text" in refusal("remove-account", "a\x1b[2J", status=2)
    assert "exists already" in refusal("backup", store)
    assert "No such file" in refusal("backup", tmp_path / "nowhere" / "copy.db")
    assert "Give --store" in refusal("backup", tmp_path / "copy.db", store=tmp_path / "typo.db")
    assert not list(tmp_path.glob("*.db"))
    registered(server, "Ada")
