"""Runs a sheep brain written for the course IN1000 as a Parlor bot program.

Usage: python3 course_brain.py FILE [CLASS]

A brain is a class with velg_retning(), built as (sau, spillbrett). This module gives it
the course's objects, kept up to date from Parlor's views. It needs only the standard library.
"""
from __future__ import annotations

import json
import os
import sys

from course_game import CourseGame, NoBrain

TYPE_CHECKING = False  # importing typing would slow the start of every game
if TYPE_CHECKING:
    from typing import Any, Dict, Iterator, Optional, Tuple

READ_BYTES = 32768
_decode = json.JSONDecoder().raw_decode


def _take_pipes() -> Tuple[int, int]:
    """Keeps stdin and stdout for the game, so that all that the brain prints goes to its log."""
    questions = os.dup(0)
    answers = os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr = open(2, "w", buffering=1, encoding="utf-8",
                                   errors="backslashreplace", closefd=False)
    return questions, answers


def _read_lines(pipe: int) -> Iterator[str]:
    """A file object would cost more than all the rest of a tick."""
    rest = b""
    while data := os.read(pipe, READ_BYTES):
        *lines, rest = (rest + data).split(b"\n")
        for line in lines:
            yield line.decode()
    yield rest.decode()


def _read_questions(pipe: int) -> Iterator[Dict[str, Any]]:
    """Makes whole views of short lines (short_lines.h). What has not changed is the same object."""
    last: Dict[str, Any] = {}
    for line in filter(None, map(str.strip, _read_lines(pipe))):
        question = _decode(line)[0]
        view = question["view"]
        if "kept" in question:
            for name, (head, tail) in question["kept"].items():
                items = last[name]
                view[name] = items[:head] + view[name] + items[len(items) - tail:]
        question["view"] = last = view if "game" in question else {**last, **view}
        yield question


def serve(path: str, class_name: Optional[str] = None) -> int:
    """Answers the JSON lines on stdin until they end. Returns the exit status."""
    questions, answers = _take_pipes()
    path = os.path.abspath(path)
    game, tells_errors = None, False
    try:
        for question in _read_questions(questions):
            if game and question["turn"] == 1:
                game.close()
            if game is None or question["turn"] == 1:
                tells_errors = question.get("tell_errors", False)
                game = CourseGame(path, class_name, question)
            os.write(answers, (game.choose(question) + "\n").encode())
    except NoBrain as error:
        print(error, file=sys.stderr)
        if tells_errors:
            os.write(answers, (error.answer + "\n").encode())
        return 1
    finally:
        if game:
            game.close()
    return 0


if __name__ == "__main__":
    sys.exit(serve(*sys.argv[1:3]))
