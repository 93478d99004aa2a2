#!/usr/bin/env python3
"""Plays your bot on a Parlor server, through its web gateway. The bot runs on this computer.

    python parlor_connect.py https://192.168.1.5:7880/ my_brain.py --game sheep

Or hands it in to a league, by your personal link:

    python parlor_connect.py "https://192.168.1.5:7890/#..." my_brain.py --submit

It needs Python 3.8 or later and nothing else.
"""
import argparse
import getpass
import os
import queue
import signal
import sys
import tempfile
from typing import List, Tuple

from connect_basics import RETRY_SECONDS, Failure, Json, plain
from connect_explain import explain_ending, explain_errors
from connect_gateway import Gateway
from connect_league import submit
from connect_program import AS_COURSE_BRAIN, Program, course_module, find_command
from connect_seat import Seat
from connect_tournament import TournamentEntry


def read_settings(game: Json, arguments: List[str]) -> List[Json]:
    choices = {setting["key"]: setting.get("choices") for setting in game["settings"]}
    settings = []
    for argument in arguments:
        key, equals, value = (part.strip() for part in argument.partition("="))
        key = key.lower()
        if not equals:
            raise Failure(f"--set takes KEY=VALUE, not '{argument}'.")
        if choices.get(key) is not None and value.lower() not in choices[key]:
            settings.append({"key": key + "_name", "value": os.path.basename(value)})
            try:
                with open(value, encoding="utf-8-sig", errors="replace") as file:
                    value = file.read()
            except OSError as error:
                raise Failure(f"Cannot read the {key} {value}: {error.strerror}. The built-in "
                              f"ones are: {', '.join(choices[key])}.")
        settings.append({"key": key, "value": value})
    return settings


def plan(about: Json, options: argparse.Namespace) -> Tuple[Json, List[str]]:
    """The message that gets a seat, and the built-in bots to seat beside it."""
    if options.join:
        return {"join": {"match": options.join.split("/")[-1]}}, options.vs
    games = {game["name"]: game for game in about["games"]}
    game = games.get(options.game.lower())
    if not game:
        raise Failure(f"There is no game '{options.game}'. The games are: {', '.join(games)}.")
    wish = {"game": game["name"], "settings": read_settings(game, options.set)}
    if options.queue or options.against:
        return {"queue": dict(wish, seats=options.seats or 0, against=options.against or "")}, []
    rivals = options.vs or ["random"] * (0 if options.seats else game["min_seats"] - 1)
    names = [bot["name"] for bot in game["bots"]]
    for rival in rivals:
        if rival not in names:
            raise Failure(f"There is no bot '{rival}'. The built-in ones are: {', '.join(names)}.")
    seats = [{"mine": seat == 0} for seat in range(options.seats or 1 + len(rivals))]
    return {"create": dict(wish, seats=seats)}, rivals


def enter(gateway: Gateway, options: argparse.Namespace) -> None:
    stem = os.path.splitext(os.path.basename(os.path.normpath(options.bot)))[0]
    name = options.name or plain("bot" if options.bot.startswith("exec:") else stem, 28)
    password = ""
    if options.password_file:
        with open(options.password_file, encoding="utf-8-sig") as file:
            password = file.read().lstrip("\n").split("\n")[0]
    try:
        gateway.enter(name, not options.name, password)
    except Failure as failure:
        if failure.code != "password" or password:
            raise
        if not sys.stdin.isatty():
            raise Failure("This room has a password. Give it with --password-file FILE.")
        gateway.enter(name, not options.name, getpass.getpass("The room's password: "))


def take_seat(gateway: Gateway, wish: Json) -> Json:
    """The Table; for a tournament's code, one with no match."""
    while True:
        message = gateway.inbox.get()
        news = message.get("gateway", {})
        if "table" in message:
            return dict(message["table"])
        if message.get("error", {}).get("code") == "IS_TOURNAMENT":
            return {"tournament": message["error"]["match"], "match": ""}
        if "error" in message or news.get("status") == "ended":
            raise Failure(plain(message.get("error", news)["text"]))
        if news.get("status") == "ready":
            gateway.send(wish)


def play(gateway: Gateway, about: Json, options: argparse.Namespace, scratch: str) -> None:
    wish, rivals = plan(about, options)
    command = find_command(options.bot, scratch)
    enter(gateway, options)
    program, match = None, ""
    try:
        table = take_seat(gateway, wish)
        match = table["match"]
        if not match:
            print(f"Follow it at {about['url']}#watch/{plain(table['tournament'])}", flush=True)
            TournamentEntry(gateway, table["tournament"], lambda inbox: Program(command, inbox),
                            lambda played: report(played, about)).play()
            return
        if not any(seat["mine"] for seat in table["seats"]):
            raise Failure(f"The match {match} has no seat for this bot.")
        print(f"Watch it at {about['url']}#watch/{plain(match)}", flush=True)
        if table["seed_chosen"]:
            print("The match's creator chose its seed, and may know the deal.")
        program = Program(command, gateway.inbox)
        for rival in rivals:
            gateway.call("add-bot", {"match": match, "bot": rival})
        seat = Seat(gateway, program, table)
        while not seat.result:
            try:
                seat.take(gateway.inbox.get(timeout=RETRY_SECONDS))
            except queue.Empty:
                pass  # on Windows, Ctrl-C cannot interrupt an endless wait
            seat.hint_at_silence()
        report(seat, about)
    except KeyboardInterrupt:
        gateway.call("send", {"leave": {"match": match}})
        raise
    finally:
        if program:
            program.stop()
        gateway.exit()


def report(seat: Seat, about: Json) -> None:
    assert seat.result
    outcomes = seat.result["outcomes"]
    for outcome in sorted(outcomes, key=lambda each: int(each["rank"])):
        fault = f" ({plain(outcome['fault'])})" if outcome["fault"] else ""
        print(f"{outcome['rank']}. {plain(outcome['name'])}: {outcome['score']:g}{fault}")
    own = outcomes[seat.number]
    if own["fault"]:
        print(f"Your bot is out. {seat.fault or plain(own['detail'])}")
    else:
        game = next(game for game in about["games"] if game["name"] == seat.table["game"])
        print(explain_ending(seat.field, seat.number, own["score"], game["fewer_is_better"]))
    for sentence in explain_errors(seat.told):
        print(sentence)
    if seat.slowest[1] and not own["fault"]:
        print(f"Its slowest move took {1000 * seat.slowest[0]:.0f} ms, on turn {seat.slowest[1]}.")
    print(f"See it again at {about['url']}#watch/{plain(seat.match)}")


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("url", help="the address of Parlor's page")
    parser.add_argument("bot", help="a course brain (FILE.py[:Class] or a folder), a bot program "
                        "(.py, .js, .c, .cpp, .java, .jar or an executable), or exec:COMMAND")
    place = parser.add_mutually_exclusive_group(required=True)
    place.add_argument("--game", help="start a match, alone or else against the bot random")
    place.add_argument("--join", metavar="CODE",
                       help="take an open seat of this match, or enter this tournament")
    place.add_argument("--submit", action="store_true",
                       help="hand a file, a folder or an archive in to a league")
    parser.add_argument("--vs", metavar="BOT", action="append", default=[],
                        help="seat a built-in bot")
    parser.add_argument("--seats", metavar="N", type=int, choices=range(1, 17),
                        help="the number of seats; those left over stay open")
    parser.add_argument("--queue", action="store_true", help="wait for another bot that queues")
    parser.add_argument("--against", metavar="NAME", help="queue for the bot of this name")
    parser.add_argument("--set", metavar="KEY=VALUE", action="append", default=[],
                        help="a setting, such as map=FILE, or tick_ms=200 to watch sheep live")
    parser.add_argument("--name", help="the bot's name at the table (default: the file's)")
    parser.add_argument("--password-file", metavar="FILE", help="holds the room's password")
    parser.add_argument("--no-tls", action="store_true",
                        help="do not encrypt: anyone on the network can read along")
    return parser.parse_args()


def main() -> int:
    if sys.argv[1:2] == [AS_COURSE_BRAIN]:
        return int(course_module(sys.argv[2]).serve(*sys.argv[3:]))
    options = read_options()
    getattr(sys.stdout, "reconfigure")(errors="replace")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        gateway = Gateway(options.url, options.no_tls)
        if options.submit:
            return 0 if submit(gateway, options.bot) else 1
        with tempfile.TemporaryDirectory() as scratch:
            about = gateway.call("about")
            play(gateway, about, options, scratch)
    except (Failure, OSError, UnicodeError) as failure:
        print(failure, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
