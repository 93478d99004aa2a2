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
    from typing import Any, Dict, Iterator, Optional, TextIO, Tuple


def _take_pipes() -> Tuple[TextIO, int]:
    """Keeps stdin and stdout for the game, so that all that the brain prints goes to its log."""
    questions = open(os.dup(0), encoding="utf-8")
    answers = os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr = open(2, "w", buffering=1, encoding="utf-8",
                                   errors="backslashreplace", closefd=False)
    return questions, answers


def _read_questions(lines: TextIO) -> Iterator[Dict[str, Any]]:
    """Puts back the items that a line leaves out as "kept" from the view before it."""
    last: Dict[str, Any] = {}
    scan = json.JSONDecoder().raw_decode
    for line in filter(None, map(str.strip, lines)):
        question = scan(line)[0]
        view = question["view"]
        for name, (head, tail) in question.get("kept", {}).items():
            items = last[name]
            if view[name] or head + tail < len(items):
                items = items[:head] + view[name] + items[len(items) - tail:]
            view[name] = items
        last = view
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
