"""Plays all of a bot's games in a tournament, which hands out its seats unasked."""
import queue
from typing import Callable, Optional

from connect_basics import RETRY_SECONDS, Failure, Json, plain
from connect_gateway import Gateway
from connect_program import Program
from connect_seat import Seat


class MatchInbox(queue.Queue):  # type: ignore[type-arg]
    """Marks a program's lines with its match, so that its last ones never reach the next."""

    def __init__(self, gateway: Gateway, match: str) -> None:
        super().__init__()
        self._gateway, self._match = gateway, match

    def put(self, item: Json, block: bool = True, timeout: Optional[float] = None) -> None:
        self._gateway.inbox.put(dict(item, of_match=self._match))


class TournamentEntry:
    def __init__(self, gateway: Gateway, code: str,
                 start_program: Callable[[MatchInbox], Program],
                 report: Callable[[Seat], None]) -> None:
        self._gateway, self._code = gateway, code
        self._start_program, self._report = start_program, report
        self._seat: Optional[Seat] = None
        self._ending: Optional[Json] = None

    def play(self) -> None:
        self._gateway.send({"enter_tournament": {"tournament": self._code}})
        try:
            while not self._ending:
                try:
                    self._take(self._gateway.inbox.get(timeout=RETRY_SECONDS))
                except queue.Empty:
                    pass  # on Windows, Ctrl-C cannot interrupt an endless wait
                if self._seat:
                    self._seat.hint_at_silence()
        except KeyboardInterrupt:
            self._gateway.call("send", {"leave_tournament": {"tournament": self._code}})
            raise
        finally:
            self._leave_seat()
        for row in self._ending["standings"]:
            print(f"{row['rank']}. {plain(row['name'])}: {plain(row['figure'])}")
        print(plain(self._ending["heading"]) + ".")

    def _leave_seat(self) -> None:
        if self._seat:
            self._seat.program.stop()
        self._seat = None

    def _take(self, message: Json) -> None:
        status = message.get("gateway", {}).get("status")
        if status == "ready":
            self._gateway.send({"enter_tournament": {"tournament": self._code, "resume": True}})
        elif status in ("ended", "replaced"):
            raise Failure(plain(message["gateway"]["text"]))
        elif message.get("error", {}).get("match") == self._code:
            raise Failure(plain(message["error"]["text"]))
        elif message.get("tournament", {}).get("ended"):
            self._ending = message["tournament"]
        elif message.get("tournament", {}).get("match") and not self._seat:
            self._gateway.send({"join": {"match": message["tournament"]["match"], "resume": True}})
        elif message.get("table", {}).get("phase") == "PLAYING":
            self._sit(message["table"])
        self._pass_to_seat(message)

    def _sit(self, table: Json) -> None:
        if self._seat and self._seat.match == table["match"]:
            return
        self._leave_seat()
        program = self._start_program(MatchInbox(self._gateway, table["match"]))
        self._seat = Seat(self._gateway, program, table)

    def _pass_to_seat(self, message: Json) -> None:
        seat = self._seat
        matches = [body["match"] for body in message.values()
                   if isinstance(body, dict) and body.get("match")]
        if not seat or {*matches, message.get("of_match", seat.match)} != {seat.match}:
            return
        seat.take(message)
        if seat.result:
            self._report(seat)
            self._leave_seat()
