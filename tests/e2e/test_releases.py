"""What an earlier release stored still opens, and programs written against it still work."""
import json
import shutil

import pytest
from google.protobuf.descriptor_pb2 import FileDescriptorSet
from google.protobuf.json_format import MessageToDict

from harness import ROOT, run
from keep_release import GAMES, PASSWORD, TOKEN, describe_protocol, enter_all, list_flags, places
from tournaments import QUICK, play_out
from wire import Client, Connection, pb, read_frames, varint

# These differ from one server, or one moment, to the next.
CHANCE = {"release", "serverId", "nonce", "match", "text"}
USER_VERSION = slice(60, 64)  # in an SQLite file


@pytest.fixture(params=sorted((ROOT / "tests" / "fixtures").glob("*.*.*")), ids=lambda p: p.name)
def kept(request):
    return request.param


def test_the_store_opens_whole(kept, start_server, tmp_path):
    notes = json.loads((kept / "store.json").read_text())
    server = start_server(store=shutil.copy(kept / "store.db", tmp_path))
    guest = Client(server.port, "Guest", TOKEN)
    assert {match.match: [outcome.score for outcome in guest.record(match.match).outcomes]
            for match in guest.ask("get_history").matches} == notes["finished"]
    for code, view in notes["unfinished"].items():
        guest.unread.clear()
        guest.ask("join", match=code, resume=True)
        now = guest.ask("get_views", match=code, seat=0).states[-1].view
        assert holds(MessageToDict(now), MessageToDict(type(now).FromString(bytes.fromhex(view))))
        assert guest.play(lambda state: state.legal[0]).match == code
    ada = Client(server.port, "Ada", password=PASSWORD)
    assert [(r.name, r.rating) for r in ada.ask("get_ratings", game="rps").ratings] == \
        [("Ada", 1516), ("Bo", 1484)]


def test_a_backup_upgrades_neither_the_store_nor_the_copy(kept, start_server, tmp_path):
    store, copy = tmp_path / "store.db", tmp_path / "copy.db"
    shutil.copy(kept / "store.db", store)
    run("parlor-server", "room", "--store", store, status=1)
    run("parlor-server", "backup", copy, "--store", store)
    found = (kept / "store.db").read_bytes()
    assert store.read_bytes() == found
    assert copy.read_bytes()[USER_VERSION] == found[USER_VERSION]
    ada = Client(start_server(store=copy).port, "Ada", password=PASSWORD)
    assert len(ada.ask("get_ratings", game="rps").ratings) == 2


def test_the_clients_saved_keys_still_open_an_account_and_a_guests_history(
        kept, start_server, tmp_path, monkeypatch):
    keys = shutil.copytree(kept / "client-keys", tmp_path / "keys")
    monkeypatch.setenv("XDG_STATE_HOME", str(keys))
    server = start_server(store=keys / "store.db")
    for name in "Cy", "Di":
        history = run("parlor", "--server", server.address, "--name", name, "history", "--json")
        assert len(json.loads(history.stdout)["matches"]) == 1


@pytest.mark.parametrize("store", [
    pytest.param(path, id=path.parent.name)
    for path in sorted(ROOT.glob("tests/fixtures/*/tournaments.db"))])
def test_tournaments_keep_their_standings_and_go_on(store, start_server, tmp_path):
    notes = json.loads(store.with_suffix(".json").read_text())
    server = start_server(*QUICK, store=shutil.copy(store, tmp_path))
    for code, standings in notes["standings"].items():
        assert places(server, code) == standings
    code = notes["unfinished"]
    watcher = Client(server.port, "watcher")
    watcher.ask("watch_tournament", tournament=code)
    ended, played = play_out(watcher, code, enter_all(server, code))
    assert len(played) == 1 and ended.standings[0].name == "a"


@pytest.mark.parametrize("game", GAMES)
def test_the_replays_verify(kept, game):
    run("parlor", "replay", kept / f"{game}.replay", "--verify")


def holds(new, old):
    """Whether the new value has all that the old one had."""
    if isinstance(old, dict):
        return all(key in new and (key in CHANCE or holds(new[key], value))
                   for key, value in old.items())
    if isinstance(old, list) and isinstance(old[0], dict) and "key" in old[0]:
        return all(setting in new for setting in old)
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def kept_frames(path):
    with open(path, "rb") as file:
        return list(read_frames(file.read))


def test_a_recorded_exchange_gets_the_same_answers(kept, start_server):
    connection = Connection(start_server("--name", "kept").port)
    requests = kept_frames(kept / "client.frames")
    old_code = new_code = b""

    def send_through_the_next_create():
        while requests:
            request = requests.pop(0).replace(old_code, new_code)
            connection.socket.sendall(varint(len(request)) + request)
            if pb.ClientMessage.FromString(request).HasField("create"):
                break

    send_through_the_next_create()
    for answer in kept_frames(kept / "server.frames"):
        old, new = pb.ServerMessage.FromString(answer), connection.read()
        assert holds(MessageToDict(new), MessageToDict(old)), f"{old}became\n{new}"
        if old.request and old.HasField("table"):
            old_code, new_code = old.table.match.encode(), new.table.match.encode()
            send_through_the_next_create()
    assert not requests


def list_fields(path):
    def walk(scope, messages, enums):
        for enum in enums:
            yield from ((scope, enum.name, value.name, value.number) for value in enum.value)
        for message in messages:
            yield from ((scope, message.name, f.name, f.number, f.type, f.type_name, f.label)
                        for f in message.field)
            yield from walk(message.name, message.nested_type, message.enum_type)

    # The queue is left out: it joins only programs of one version.
    return {field for file in FileDescriptorSet.FromString(path.read_bytes()).file
            if file.name != "queue.proto"
            for field in walk("", file.message_type, file.enum_type)}


def test_no_field_has_changed_or_gone(kept, tmp_path):
    describe_protocol(tmp_path / "now")
    assert list_fields(kept / "protocol.descriptors") - list_fields(tmp_path / "now") == set()


def test_no_command_or_flag_has_gone(kept):
    now = list_flags()
    for command, flags in json.loads((kept / "flags.json").read_text()).items():
        assert flags and set(flags) <= set(now[command]), command
