#!/usr/bin/env python3
"""Plays your bot on a Parlor server, through its web gateway. The bot runs on this computer.

    python parlor_connect.py http://192.168.1.5:7880/ my_brain.py --game sheep

It needs Python 3.8 or later and nothing else.
"""
import argparse
import getpass
import http.client
import json
import os
import queue
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
import types
import urllib.parse
from typing import IO, Any, Dict, List, Optional, Tuple, Union

Json = Dict[str, Any]

NETWORK_SECONDS = 30
GRACE_SECONDS = 60  # how long to keep trying a gateway that has gone
RETRY_SECONDS = 0.5
PROBE_SECONDS = 0.5  # for each step of finding out why no answer came
MAX_ANSWER_BYTES = 4096
MAX_MOVE_BYTES = 32
MAX_DETAIL_CHARACTERS = 300
AS_COURSE_BRAIN = "--as-course-brain"

# The gateway fills this in with the module that also runs course brains in competitions.
COURSE_BRAIN_SOURCE = ""


class Failure(Exception):
    """Ends the run with a sentence. `code` is the gateway's or the server's, if it gave one."""

    def __init__(self, sentence: str, code: str = "") -> None:
        super().__init__(sentence)
        self.code = code


def plain(text: str, most: int = MAX_DETAIL_CHARACTERS) -> str:
    """Others' text with nothing in it that steers a terminal."""
    text = "".join(letter if letter.isprintable() else "?" for letter in text)
    return text if len(text) <= most else text[:most - 3] + "..."


def course_module() -> Any:
    module = sys.modules["course_brain"] = types.ModuleType("course_brain")
    module.__file__ = "course_brain.py"
    exec(compile(COURSE_BRAIN_SOURCE, module.__file__, "exec"), module.__dict__)
    return module


class Gateway:
    """Messages go up as JSON; those that come down are put in `inbox`, beside the bot's lines."""

    def __init__(self, url: str) -> None:
        self.url = urllib.parse.urlsplit(url if "://" in url else "http://" + url)
        self.inbox: "queue.Queue[Json]" = queue.Queue()
        self._token = ""
        self._connection = self._connect()

    def _connect(self) -> http.client.HTTPConnection:
        kind = (http.client.HTTPSConnection if self.url.scheme == "https"
                else http.client.HTTPConnection)
        try:
            return kind(self.url.netloc, timeout=NETWORK_SECONDS)
        except http.client.InvalidURL as error:
            raise Failure(f"{self.url.geturl()} is no address: {error}.")

    def _path(self, name: str) -> str:
        return f"{self.url.path.rstrip('/')}/api/{name}?visitor={self._token}"

    def _exchange(self, name: str, body: Optional[Json]) -> Tuple[int, bytes]:
        self._connection.request("GET" if body is None else "POST", self._path(name),
                                 None if body is None else json.dumps(body).encode(),
                                 {"Content-Type": "application/json"})
        response = self._connection.getresponse()
        return response.status, response.read()

    def call(self, name: str, body: Optional[Json] = None, patient: bool = False) -> Json:
        give_up = time.monotonic() + GRACE_SECONDS * patient
        while True:
            was_idle = self._connection.sock is not None  # the gateway closes those in time
            try:
                status, text = self._exchange(name, body)
            except (OSError, http.client.HTTPException) as error:
                self._connection.close()
                if was_idle:
                    continue
                if time.monotonic() > give_up:
                    raise Failure(f"Cannot reach a gateway at {self.url.geturl()}: {error}. "
                                  "Use the address of Parlor's page.")
            else:
                if status != 429:
                    return self._read_answer(status, text)
            time.sleep(RETRY_SECONDS)

    def _read_answer(self, status: int, text: bytes) -> Json:
        if status == 413:
            raise Failure("The settings are too large to send.")
        try:
            answer: Json = json.loads(text)
        except ValueError:
            raise Failure(f"{self.url.geturl()} is not the address of Parlor's page.")
        if status != 200:
            raise Failure(plain(answer.get("error", "")), answer.get("code", ""))
        return answer

    def send(self, message: Json) -> None:
        self.call("send", message, patient=True)

    def enter(self, name: str, any_name: bool, password: str) -> None:
        self._token = self.call("enter", {"name": name, "any_name": any_name, "bot": True,
                                          "password": password})["token"]
        threading.Thread(target=self._listen, daemon=True).start()

    def exit(self) -> None:
        try:
            self.call("exit", {})
        except Failure:
            pass

    def _listen(self) -> None:
        heard = time.monotonic()
        while time.monotonic() < heard + GRACE_SECONDS:
            connection = self._connect()
            try:
                connection.request("GET", self._path("events"))
                response = connection.getresponse()
                if response.status == 401:
                    break
                for line in response:
                    heard = time.monotonic()
                    if line.startswith(b"data: "):
                        self.inbox.put(json.loads(line[len(b"data: "):]))
            except (OSError, ValueError, http.client.HTTPException):
                pass
            connection.close()
            time.sleep(RETRY_SECONDS)
        self.inbox.put({"gateway": {"status": "ended", "text": "Lost the gateway."}})


def compile_c(path: str, folder: str) -> str:
    compiler = shutil.which("cc") or shutil.which("gcc") or shutil.which("clang")
    if not compiler:
        raise Failure(f"There is no C compiler here for {path}. Give the compiled program.")
    program = os.path.join(folder, "bot.exe")
    if subprocess.run([compiler, "-O2", "-o", program, path, "-lm"]).returncode != 0:
        raise Failure(f"{path} does not compile.")
    return program


def find_command(bot: str, scratch: str) -> Union[str, List[str]]:
    """What starts the bot: a list of arguments, or a line for the shell."""
    if bot.startswith("exec:"):
        return bot[len("exec:"):]
    course, path, chosen = course_module(), bot, []
    if not os.path.exists(bot) and ".py:" in bot.lower():
        path, class_name = bot.rsplit(":", 1)
        chosen = [class_name]
    if os.path.isdir(path):
        runner = os.path.join(path, "run")
        path = runner if os.path.isfile(runner) else course.find_brain(path)
        if not path:
            raise Failure(f"The folder {bot} has no sauehjerne.py and no program called run.")
    if not os.path.isfile(path):
        raise Failure(f"There is no file {path} in {os.getcwd()}.")
    path, ending = os.path.abspath(path), os.path.splitext(path)[1].lower()
    if ending == ".py" and (chosen or course.is_course_brain(path)):
        return [sys.executable, os.path.abspath(__file__), AS_COURSE_BRAIN, path, *chosen]
    if ending == ".c":
        return [compile_c(path, scratch)]
    return {".py": [sys.executable, path], ".js": ["node", path]}.get(ending, [path])


class Program:
    """The bot's process. Its lines go to the inbox as {"answer": TEXT}, and None at their end."""

    def __init__(self, command: Union[str, List[str]], inbox: "queue.Queue[Json]") -> None:
        # With PYTHONUNBUFFERED a missing flush would pass here and fail in the competition.
        environment = dict(os.environ, PYTHONHASHSEED="0", PYTHONUTF8="1", PYTHONUNBUFFERED="")
        try:
            self._process = subprocess.Popen(
                command, shell=isinstance(command, str), env=environment, start_new_session=True,
                stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        except OSError as error:
            raise Failure(f"Cannot start {command[0]}: {error.strerror}.")
        self._last_words = ""
        self._unended = b""
        self._lines = 0
        self._questions: "queue.Queue[Optional[bytes]]" = queue.Queue()
        self._output = self._start(self._read_answers, self._process.stdout, inbox)
        self._log = self._start(self._echo_log, self._process.stderr)
        self._start(self._write_questions, self._process.stdin)

    @staticmethod
    def _start(work: Any, *arguments: Any) -> threading.Thread:
        thread = threading.Thread(target=work, args=arguments, daemon=True)
        thread.start()
        return thread

    def _read_answers(self, pipe: IO[bytes], inbox: "queue.Queue[Json]") -> None:
        for chunk in iter(lambda: os.read(pipe.fileno(), MAX_ANSWER_BYTES), b""):
            *lines, self._unended = (self._unended + chunk).split(b"\n")
            if len(self._unended) > MAX_ANSWER_BYTES:
                lines, self._unended = lines + [self._unended], b""
            for line in lines:
                self._lines += 1
                inbox.put({"answer": line.decode(errors="replace").strip()})
            while inbox.qsize() > MAX_ANSWER_BYTES:
                time.sleep(RETRY_SECONDS)
        inbox.put({"answer": None})

    def _echo_log(self, pipe: IO[bytes]) -> None:
        for chunk in iter(lambda: os.read(pipe.fileno(), MAX_ANSWER_BYTES), b""):
            os.write(sys.stderr.fileno(), chunk)
            self._last_words = (self._last_words + chunk.decode(errors="replace"))[-1000:]

    def _write_questions(self, pipe: IO[bytes]) -> None:
        try:
            with pipe:
                for line in iter(self._questions.get, None):
                    pipe.write(line or b"")
                    pipe.flush()
        except OSError:
            pass  # the end of its output tells that it has gone

    def ask(self, question: Json) -> None:
        self._questions.put(json.dumps(question, separators=(",", ":")).encode() + b"\n")

    def _ends_with_its_input(self) -> bool:
        self._questions.put(None)
        try:
            self._process.wait(PROBE_SECONDS)
        except subprocess.TimeoutExpired:
            return False
        self._output.join(PROBE_SECONDS)
        self._log.join(PROBE_SECONDS)
        return True

    def stop(self) -> None:
        self._ends_with_its_input()
        if sys.platform != "win32":
            try:
                os.killpg(self._process.pid, signal.SIGKILL)
            except OSError:
                pass
        self._process.kill()
        self._process.wait()

    def explain_exit(self, turn: int) -> str:
        self._ends_with_its_input()
        status = self._process.returncode
        ending = ("closed its output" if status is None else f"exited with status {status}"
                  if status >= 0 else f"was killed by signal {-status}")
        why = f"The program {ending} before it answered turn {turn}."
        if status == 0:
            why += " It must keep answering, line by line, until its input ends."
        words = self._last_words.strip().splitlines()
        return why + (f" It said: {plain(words[-1], 130)}" if words else "")

    def explain_silence(self, turn: int, answers: int) -> str:
        """An answer that appears only once its input ends was waiting in a buffer."""
        time.sleep(PROBE_SECONDS)
        if self._unended:
            cause = "the program wrote its move but no newline after it."
        elif self._lines > answers or not self._ends_with_its_input():
            cause = ("the program was still busy. It is too slow, asleep, or in a loop that never "
                     "ends.")
        elif self._lines > answers:
            cause = ("the program printed its move but did not flush it. Use print(move, "
                     "flush=True) in Python, or fflush(stdout) in C.")
        else:
            cause = ("the program read the question and waited for more. Read one line at a time; "
                     "for each, print one move and flush it.")
        return f"No answer to turn {turn} in time: {cause}"


def explain_illegal(answer: str, question: Json) -> str:
    why = (f'The answer to turn {question["turn"]} was "{plain(answer, 40)}", but the legal moves '
           f'were: {plain(", ".join(question["legal"]), 110)}.')
    if answer and answer[0] in "\"'{[":
        return why + " Print the bare move, with no quotes or JSON around it."
    if not answer or len(answer) > 40 or set(answer) & set(" :="):
        return why + " Every line on stdout counts as a move: print anything else to stderr."
    return why


class Seat:
    """Plays one match: the program is asked each of the seat's turns once and in order."""

    def __init__(self, gateway: Gateway, program: Program, table: Json) -> None:
        self.gateway, self.program, self.table = gateway, program, table
        self.match: str = table["match"]
        self.number = [seat["mine"] for seat in table["seats"]].index(True)
        self.result: Optional[Json] = None
        self.fault = ""  # the explanation, once the bot is out
        self.slowest = (0.0, 0)  # seconds, and the turn
        self._due: Optional[Json] = None  # the State that the server waits on
        self._turns: List[Json] = []  # unanswered; the program has the first
        self._last_turn = self._next_step = self._answers = 0
        self._fetching = False
        self._asked_at = 0.0
        self._lines: List[Optional[str]] = []  # from the program, and not yet used
        self._answered: Optional[Tuple[str, Json]] = None

    def take(self, message: Json) -> None:
        for kind in ("gateway", "table", "state", "views", "answer", "error", "result"):
            if kind in message:
                getattr(self, "_take_" + kind)(message[kind])

    def _send(self, kind: str, **fields: Any) -> None:
        self.gateway.send({kind: dict(fields, match=self.match)})

    def _take_gateway(self, news: Json) -> None:
        if news["status"] == "ready":
            self._fetching = False
            self._send("join", resume=True)
        elif news["status"] in ("ended", "replaced", "notice"):
            raise Failure(plain(news["text"]))

    def _take_table(self, table: Json) -> None:
        self.table = table
        if table["phase"] == "CANCELLED":
            raise Failure("The match was cancelled.")
        self._note_timeout(table["seats"][self.number])

    def _take_result(self, result: Json) -> None:
        self.result = result
        self._note_timeout(result["outcomes"][self.number])

    def _note_timeout(self, seat: Json) -> None:
        if seat["fault"] == "timeout" and not self.fault and self._turns:
            self.fault = self.program.explain_silence(self._turns[0]["turn"], self._answers)

    def _take_state(self, state: Json) -> None:
        self._due = state if state["legal"] else None
        if not self._due or self._fetching:
            return
        if state["turn"] > self._last_turn + 1:
            self._fetch(self._next_step)
        else:
            self._line_up(state)
            self._move()

    def _fetch(self, step: int) -> None:
        self._fetching = True
        self.gateway.send({"get_views": {"match": self.match, "seat": self.number, "from": step}})

    def _take_views(self, views: Json) -> None:
        for state in views["states"]:
            self._line_up(state)
        if views["more"]:
            self._fetch(views["next"])
            return
        self._fetching = False
        if self._due:
            self._line_up(self._due)

    def _line_up(self, state: Json) -> None:
        if state["legal"] and state["turn"] > self._last_turn and not self.fault:
            self._last_turn, self._next_step = state["turn"], state["step"] + 1
            self._turns.append(state)
            if len(self._turns) == 1:
                self._ask()
                self._use_lines()

    def _ask(self) -> None:
        state, game = self._turns[0], self.table["game"]
        settings = {setting["key"]: setting["value"] for setting in self.table["settings"]}
        self._asked_at = time.monotonic()
        self.program.ask({"game": game, "turn": state["turn"], "seat": self.number,
                          "seed": self.table["seats"][self.number]["seed"],
                          "time_ms": int(settings.get("move_ms", 0)), "legal": state["legal"],
                          "view": state["view"][game]})

    def _take_answer(self, line: Optional[str]) -> None:
        if len(self._lines) < MAX_ANSWER_BYTES:
            self._lines.append(line)
        self._use_lines()

    def _use_lines(self) -> None:
        while self._lines and self._turns and not self.fault:
            line, state = self._lines.pop(0), self._turns.pop(0)
            if line is None:
                self._forfeit("crashed", self.program.explain_exit(state["turn"]))
                return
            if self._answers:  # the first also pays for the program's start
                self.slowest = max(self.slowest, (time.monotonic() - self._asked_at, state["turn"]))
            self._answers += 1
            self._answered = (line, state)
            if self._turns:
                self._ask()
            self._move()

    def _move(self) -> None:
        if not self._due or not self._answered or self._answered[1]["turn"] != self._due["turn"]:
            return
        move = self._answered[0]
        if len(move.encode()) > MAX_MOVE_BYTES or not move.isprintable():
            self._forfeit("illegal", explain_illegal(*self._answered))
        else:
            self._send("move", seat=self.number, turn=self._due["turn"], move=move)

    def _forfeit(self, fault: str, why: str) -> None:
        self.fault = why
        self._send("forfeit", seat=self.number, fault=fault, detail=plain(why))

    def _take_error(self, error: Json) -> None:
        if error["code"] == "ILLEGAL_MOVE" and self._answered:
            self._forfeit("illegal", explain_illegal(*self._answered))
        elif error["code"] == "TOO_FAST":
            time.sleep(RETRY_SECONDS)
            self._take_gateway({"status": "ready"})
        elif error["code"] not in ("WRONG_TURN", "PAUSED") and not self.fault:
            raise Failure(plain(error["text"]))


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
    while True:
        message = gateway.inbox.get()
        news = message.get("gateway", {})
        if "table" in message:
            return dict(message["table"])
        if "error" in message or news.get("status") == "ended":
            raise Failure(plain(message.get("error", news)["text"]))
        if news.get("status") == "ready":
            gateway.send(wish)


def play(gateway: Gateway, about: Json, options: argparse.Namespace, scratch: str) -> Seat:
    wish, rivals = plan(about, options)
    command = find_command(options.bot, scratch)
    enter(gateway, options)
    program, match = None, ""
    try:
        table = take_seat(gateway, wish)
        match = table["match"]
        if not any(seat["mine"] for seat in table["seats"]):
            raise Failure(f"The match {match} has no seat for this bot.")
        print(f"Watch it at {about['url']}#watch/{plain(match)}", flush=True)
        program = Program(command, gateway.inbox)
        for rival in rivals:
            gateway.call("add-bot", {"match": match, "bot": rival})
        seat = Seat(gateway, program, table)
        while not seat.result:
            try:
                seat.take(gateway.inbox.get(timeout=RETRY_SECONDS))
            except queue.Empty:
                pass  # on Windows, Ctrl-C cannot interrupt an endless wait
        return seat
    except KeyboardInterrupt:
        gateway.call("send", {"leave": {"match": match}})
        raise
    finally:
        if program:
            program.stop()
        gateway.exit()


def report(seat: Seat) -> None:
    assert seat.result
    outcomes = seat.result["outcomes"]
    for outcome in sorted(outcomes, key=lambda each: int(each["rank"])):
        fault = f" ({plain(outcome['fault'])})" if outcome["fault"] else ""
        print(f"{outcome['rank']}. {plain(outcome['name'])}: {outcome['score']:g}{fault}")
    own = outcomes[seat.number]
    if own["fault"]:
        print(f"Your bot is out. {seat.fault or plain(own['detail'])}")
    elif seat.slowest[1]:
        print(f"Its slowest move took {1000 * seat.slowest[0]:.0f} ms, on turn {seat.slowest[1]}.")


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("url", help="the address of Parlor's page")
    parser.add_argument("bot", help="a course brain (FILE.py[:Class] or a folder), a bot program "
                        "(.py, .js, .c or an executable), or exec:COMMAND")
    place = parser.add_mutually_exclusive_group(required=True)
    place.add_argument("--game", help="start a match: alone if the game allows, else against random")
    place.add_argument("--join", metavar="CODE", help="take an open seat of this match")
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
    return parser.parse_args()


def main() -> int:
    if sys.argv[1:2] == [AS_COURSE_BRAIN]:
        return int(course_module().serve(*sys.argv[2:]))
    options = read_options()
    getattr(sys.stdout, "reconfigure")(errors="replace")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        gateway = Gateway(options.url)
        with tempfile.TemporaryDirectory() as scratch:
            report(play(gateway, gateway.call("about"), options, scratch))
    except (Failure, OSError, UnicodeError) as failure:
        print(failure, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
