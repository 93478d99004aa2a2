"""parlor_connect.py, as the gateway serves it."""
import ast
import sys

import pytest

from programs import STARTERS, clock, processes_with, python_bot, write
from wire import Client

pytest_plugins = ["web_fixtures"]

INTERRUPT_A_MOVE = """
from http.client import HTTPConnection
end_headers = HTTPConnection.endheaders
def interrupted(connection, body=None, **options):
    if body and b'"move"' in body:
        raise KeyboardInterrupt
    end_headers(connection, body, **options)
HTTPConnection.endheaders = interrupted
"""


def test_it_is_one_file_for_python_3_8_and_its_standard_library(gateway):
    tree = ast.parse(gateway.call("/parlor_connect.py"), feature_version=(3, 8))
    modules = {getattr(node, "module", node.names[0].name).split(".")[0]
               for node in ast.walk(tree) if isinstance(node, (ast.Import, ast.ImportFrom))}
    assert "subprocess" in modules and modules <= sys.stdlib_module_names
    assert not modules & {"fcntl", "resource", "select", "selectors", "termios", "pty"}


def test_a_course_brain_plays_a_map_from_a_file_and_can_be_watched(tmp_path, gateway, connect):
    write(tmp_path / "Åse" / "oblig" / "sauehjerne.py", """
        from sau import Sau
        class Sauehjerne:
            def __init__(self, sau, spillbrett):
                self.sau = sau
            def velg_retning(self):
                print("står på", self.sau.rute_venstre())
                return "hoeyre"
        """)
    write(tmp_path / "Åse" / "oblig" / "sau.py", "import pgzero")
    (tmp_path / "lane.txt").write_bytes(b"\xef\xbb\xbfS**.*\r\n")
    output = connect(gateway, "Åse", "--game", "sheep", "--set", "map=lane.txt", "--set",
                     "ticks=4").finish()
    assert "står på 3" in output and "1. Åse: 13" in output and "slowest move" in output
    link = next(line for line in output.splitlines() if "Watch it at" in line).split()[-1]
    assert link.startswith(gateway.url + "#watch/")
    watcher = gateway.enter("Watcher")
    watcher.send(watch={"match": link.split("/")[-1]})
    assert watcher.next("result")["outcomes"][0]["score"] == 13


@pytest.mark.parametrize("starter", ["starter.py", "starter.js", "starter.c"])
def test_the_starters_play_against_a_built_in_bot(gateway, connect, starter):
    output = connect(gateway, STARTERS / starter, "--game", "pigtail", "--vs", "draw").finish()
    assert ". starter: " in output and ". draw: " in output and "is out" not in output


def test_a_bot_that_hangs_is_ended(tmp_path, gateway, connect):
    bot = python_bot(tmp_path / "faulty.py", each_turn="time.sleep(600)")
    assert "(timeout)" in connect(gateway, bot, "--game", "rps", *clock(1500)).finish()
    assert not processes_with(str(bot))


def test_a_slow_bot_at_a_paced_table_sees_every_turn_in_order(tmp_path, server, gateway, connect):
    ada = Client(server.port, "Ada")
    code = ada.create("sheep", ["mine", "open"],
                      {"map": "S..\n", "tick_ms": 20, "ticks": 10000, "countdown_ms": 0}).match
    bot = python_bot(tmp_path / "slow.py", each_turn="""
        while not os.path.exists("go"):
            time.sleep(0.02)
        print("turn", question["turn"], file=sys.stderr, flush=True)""")
    running = connect(gateway, bot, "--join", f"{gateway.url}#join/{code}")
    ada.expect("state", lambda state: state.turn > 10)
    (tmp_path / "go").touch()
    assert [running.expect("turn ") for _ in range(20)] == [f"turn {n}" for n in range(1, 21)]
    running.popen.terminate()
    running.finish(status=1)
    ada.expect("table", lambda table: table.seats[1].fault == "resigned")
    assert not processes_with(str(bot))


def test_an_interrupt_in_the_middle_of_a_request_still_resigns(server, gateway, connect):
    ada = Client(server.port, "Ada")
    code = ada.create("rps").match
    running = connect(gateway, STARTERS / "starter.py", "--join", code, prelude=INTERRUPT_A_MOVE)
    assert "not the address" not in running.finish(status=1)
    assert ada.expect("result").outcomes[1].fault == "resigned"


def test_two_laptops_meet_in_the_queue(gateway, connect):
    both = [connect(gateway, STARTERS / "starter.py", "--game", "rps", "--queue", "--name", name,
                    "--set", "rounds=20") for name in ("Ada", "Bo")]
    for output in (each.finish() for each in both):
        assert ". Ada: " in output and ". Bo: " in output and "is out" not in output


def test_a_rooms_password_comes_from_a_file(tmp_path, start_server, start_gateway, connect):
    (tmp_path / "password").write_bytes(b"\xef\xbb\xbfsesame\r\n")
    gateway = start_gateway(server=start_server("--password-file", tmp_path / "password"))
    play = (STARTERS / "starter.py", "--game", "rps", "--set", "rounds=1")
    assert "--password-file" in connect(gateway, *play).finish(status=1)
    assert ". starter: " in connect(gateway, *play, "--password-file", "password").finish()


def test_mistakes_are_named(server, gateway, connect):
    bot = STARTERS / "starter.py"
    for arguments, words in [
            (("absent.py", "--game", "rps"), "There is no file absent.py"),
            ((bot, "--game", "chess"), "The games are: "),
            ((bot, "--game", "rps", "--vs", "nobody"), "The built-in ones are: random"),
            ((bot, "--game", "rps", "--set", "rounds=0"), "rounds"),
            ((bot, "--game", "sheep", "--set", "map=absent.txt"), "Cannot read the map"),
            ((bot, "--join", "AAAAAA"), "no match")]:
        assert words in connect(gateway, *arguments).finish(status=1)
    assert "Use the address of Parlor's page" in \
        connect(gateway, bot, "--game", "rps", url=server.address).finish(status=1)
