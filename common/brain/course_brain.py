"""Runs a sheep brain written for the course IN1000 as a Parlor bot program.

Usage: python3 course_brain.py FILE [CLASS]
       python3 course_brain.py --study FILE

A brain is a class with velg_retning(), built as (sau, spillbrett). This module gives it
the course's objects, kept up to date from Parlor's views. It needs only the standard library.
"""
from __future__ import annotations

import json
import os
import sys

from course_game import CourseGame, NoBrain
from course_study import write_study

TYPE_CHECKING = False  # importing typing would slow the start of every game
if TYPE_CHECKING:
    from typing import Any, Dict, Iterator, Optional, Tuple

READ_BYTES = 32768
_scan: Any = json.JSONDecoder().scan_once  # type: ignore[attr-defined]


def _take_pipes() -> Tuple[int, int]:
    """Keeps stdin and stdout for the game, so that all that the brain prints goes to its log."""
    questions = os.dup(0)
    answers = os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr = open(2, "w", buffering=1, encoding="utf-8",
                                   errors="backslashreplace", closefd=False)
    return questions, answers


def _read_questions(pipe: int) -> Iterator[Dict[str, Any]]:
    """Makes whole views of short lines (short_lines.h), in one dictionary that changes.

    A file object and json.loads() would cost more than all the rest of a tick.
    """
    whole: Dict[str, Any] = {}
    rest, data = b"", b"\n"
    while data:
        data = os.read(pipe, READ_BYTES)
        lines = (rest + data).split(b"\n")
        rest = lines.pop() if data else b""
        for line in lines:
            text = line.decode().strip()
            if not text:
                continue
            question = _scan(text, 0)[0]
            view = question["view"]
            if "kept" in question:
                for name, (head, tail) in question["kept"].items():
                    items = whole[name]
                    view[name] = items[:head] + view[name] + items[len(items) - tail:]
            if "game" in question:
                whole = view
            else:
                whole.update(view)
                question["view"] = whole
            yield question


def serve(path: str, class_name: Optional[str] = None) -> int:
    """Answers the JSON lines on stdin until they end. Returns the exit status."""
    questions, answers = _take_pipes()
    path = os.path.abspath(path)
    game, tells_errors = None, False
    try:
        for question in _read_questions(questions):
            if game is None or question["turn"] == 1:
                if game:
                    game.close()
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


if __name__ == "__main__" and sys.argv[1:2] == ["--study"]:
    write_study(sys.argv[2])
elif __name__ == "__main__":
    sys.exit(serve(*sys.argv[1:3]))
