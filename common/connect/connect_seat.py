"""Passes one seat's turns to the bot, and its answers back."""
import sys
import time
from typing import Any, Dict, List, Optional, Tuple

from connect_basics import MAX_ANSWER_BYTES, RETRY_SECONDS, Failure, Json, plain
from connect_explain import UNASKED_ANSWERS, explain_illegal
from connect_gateway import Gateway
from connect_program import Program

MAX_MOVE_BYTES = 32
SILENCE_SECONDS = 10  # before a hint, where no clock would ever end the wait


class Seat:
    """Plays one match: the program is asked each of the seat's turns once and in order."""

    def __init__(self, gateway: Gateway, program: Program, table: Json) -> None:
        self.gateway, self.program, self.table = gateway, program, table
        self.match: str = table["match"]
        self.number = [seat["mine"] for seat in table["seats"]].index(True)
        self.result: Optional[Json] = None
        self.fault = ""  # the explanation, once the bot is out
        self.told: Dict[str, List[str]] = {}  # errors that did not put it out, by kind
        self.field: Optional[Json] = None  # the view of sheep that shows how it ended
        self.slowest = (0.0, 0)  # seconds, and the turn
        self._due: Optional[Json] = None  # the State that the server waits on
        self._turns: List[Json] = []  # unanswered; the program has the first
        self._last_turn = self._next_step = self._answers = 0
        self._fetching = self._hinted = False
        self._asked_at = 0.0
        self._replaced_programs = 0  # whose last lines have yet to come
        self._lines: List[Optional[str]] = []  # from the program, and not yet used
        self._answered: Optional[Tuple[str, Json]] = None

    def take(self, message: Json) -> None:
        for kind in ("gateway", "table", "state", "views", "answer", "error", "result"):
            if kind in message:
                getattr(self, "_take_" + kind)(message[kind])

    def hint_at_silence(self) -> None:
        if self._turns and not self.fault and not self._hinted and \
                time.monotonic() > self._asked_at + SILENCE_SECONDS:
            self._hinted = True
            print(f"Your bot has yet to answer turn {self._turns[0]['turn']}. Does it print one "
                  "line for each move, and flush it?", file=sys.stderr, flush=True)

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
        if not (self.field and self.field["sheep"][self.number]["caught"]):
            self.field = state["view"].get("sheep")
        self._due = state if state["legal"] else None
        if state["step"] + 1 < self._next_step and not self.fault:
            self._start_over()
        if not self._due or self._fetching:
            return
        if state["turn"] > self._last_turn + 1:
            self._fetch(self._next_step)
        else:
            self._line_up(state)
            self._move()

    def _start_over(self) -> None:
        """The server has lost its latest moves, and a program is never asked a turn twice."""
        self.program.restart()
        self._replaced_programs += 1
        self._last_turn = self._next_step = self._answers = 0
        self._turns, self._lines, self._answered = [], [], None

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
        if self._answers and self.program.has_answered_more_than(self._answers):
            self.told.setdefault("warning", [UNASKED_ANSWERS])
        self._asked_at = time.monotonic()
        self.program.ask({"game": game, "turn": state["turn"], "seat": self.number,
                          "seed": self.table["seats"][self.number]["seed"],
                          "time_ms": int(settings.get("move_ms", 0)), "legal": state["legal"],
                          "view": state["view"][game]})

    def _take_answer(self, line: Optional[str]) -> None:
        if self._replaced_programs:
            self._replaced_programs -= line is None
        elif len(self._lines) < MAX_ANSWER_BYTES:
            self._lines.append(line)
        self._use_lines()

    def _use_lines(self) -> None:
        while self._lines and self._turns and not self.fault:
            line, state = self._lines.pop(0), self._turns.pop(0)
            if line is None:
                self._forfeit("crashed", self.program.explain_exit(state["turn"]))
                return
            if self.program.is_course_brain:
                line, *told = line.split("\t")
                for kind, text in zip(told[::2], told[1::2]):
                    self.told.setdefault(kind, []).append(text)
            if "crashed" in self.told:
                self._forfeit("crashed", plain(self.told["crashed"][0]))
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
            self._forfeit_for_answer(*self._answered)
        else:
            self._send("move", seat=self.number, turn=self._due["turn"], move=move)

    def _forfeit_for_answer(self, answer: str, state: Json) -> None:
        answers_unasked = UNASKED_ANSWERS in self.told.get("warning", [])
        self._forfeit("illegal", explain_illegal(answer, state, answers_unasked))

    def _forfeit(self, fault: str, why: str) -> None:
        self.fault = why
        self._send("forfeit", seat=self.number, fault=fault, detail=plain(why))

    def _take_error(self, error: Json) -> None:
        if error["code"] == "ILLEGAL_MOVE" and self._answered:
            self._forfeit_for_answer(*self._answered)
        elif error["code"] == "TOO_FAST":
            time.sleep(RETRY_SECONDS)
            self._take_gateway({"status": "ready"})
        elif error["code"] not in ("WRONG_TURN", "PAUSED") and not self.fault:
            raise Failure(plain(error["text"]))
