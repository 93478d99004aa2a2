"""Runs a sheep brain written for the course IN1000 as a Parlor bot program.

Usage: python3 course_brain.py FILE [CLASS]

A brain is a class with velg_retning(), built as (sau, spillbrett). This module gives it
the course's objects, kept up to date from Parlor's views. It needs only the standard library.
"""
from __future__ import annotations

import json
import os
import random
import re
import sys
import types

TYPE_CHECKING = False  # importing typing would slow the start of every game
if TYPE_CHECKING:
    from typing import Any, Dict, List, Optional, TextIO, Tuple

    Json = Dict[str, Any]

BRAIN_FILE = "sauehjerne.py"
CELL_PIXELS = 50
COURSE_BOARD = (18, 14)
MOVES = {"opp": "up", "ned": "down", "venstre": "left", "hoeyre": "right", "høyre": "right",
         "": "stay"}
DIRECTIONS = {(0, -1): "opp", (0, 1): "ned", (-1, 0): "venstre", (1, 0): "hoeyre"}


class Ting:
    """Anything that stands on the board."""

    def __init__(self, x: int = 0, y: int = 0) -> None:
        self._place(x, y, x, y)

    def _place(self, x: int, y: int, to_x: int, to_y: int) -> None:
        self._x, self._y = x, y
        self._posisjon_venstre = (x + to_x) * CELL_PIXELS // 2
        self._posisjon_topp = (y + to_y) * CELL_PIXELS // 2

    def _distance(self, other: "Ting") -> int:
        return abs(self._x - other._x) + abs(self._y - other._y)

    def rute_venstre(self) -> int:
        return self._x

    def rute_topp(self) -> int:
        return self._y

    def hent_posisjon_venstre(self) -> int:
        return self._posisjon_venstre

    def hent_posisjon_topp(self) -> int:
        return self._posisjon_topp

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._x}, {self._y})"


class Stein(Ting):
    pass


class Gress(Ting):
    _er_spist = False

    def er_spist(self) -> bool:
        return self._er_spist


class Sau(Ting):
    _er_spist = False
    _score = 0

    def er_spist(self) -> bool:
        return self._er_spist

    def score(self) -> int:
        return self._score


class Ulv(Ting):
    _retning = ""

    def retning(self) -> str:
        return self._retning


class Spillbrett:
    """The board as one seat sees it. Its objects keep their identity through the game."""

    def __init__(self, view: Json, seat: int) -> None:
        self._width: int = view["width"]
        self._height: int = view["height"]
        self._gress = [Gress(cell["x"], cell["y"]) for cell in view["grass"]]
        self._steiner = [Stein(cell["x"], cell["y"]) for cell in view["stones"]]
        self._sauer = [Sau() for _ in view["sheep"]]
        self._ulver = [Ulv() for _ in view["wolves"]]
        self._ulv: Optional[Ulv] = None
        self._runde = 1
        self._own = self._sauer[seat]
        self._blocked = {(stone._x, stone._y) for stone in self._steiner}
        # Brains sort and empty the lists that they are given, so we keep lists of our own.
        self._uneaten = list(self._gress)
        self._by_seat = list(self._sauer)

    def _update(self, view: Json, tick: int) -> None:
        self._runde = 10 * (tick - 1) + 1
        for sheep, seen in zip(self._by_seat, view["sheep"]):
            sheep._place(seen["x"], seen["y"], seen["x"], seen["y"])
            sheep._score, sheep._er_spist = seen["score"], not seen["alive"]
        for wolf, seen in zip(self._ulver, view["wolves"]):
            wolf._place(seen["x"], seen["y"], seen["to_x"], seen["to_y"])
            wolf._retning = DIRECTIONS.get((seen["to_x"] - wolf._x, seen["to_y"] - wolf._y), "")
        if self._ulver:
            self._ulv = min(self._ulver, key=self._own._distance)
        if len(view["grass"]) != len(self._uneaten):
            left = {(cell["x"], cell["y"]) for cell in view["grass"]}
            for tuft in self._uneaten:
                tuft._er_spist = (tuft._x, tuft._y) not in left
            self._uneaten = [tuft for tuft in self._uneaten if not tuft._er_spist]

    def ulv(self) -> Optional[Ulv]:
        return self._ulv

    def gress(self) -> List[Gress]:
        return self._gress

    def steiner(self) -> List[Stein]:
        return self._steiner

    def hent_sauer(self) -> List[Sau]:
        return self._sauer

    def rute_tilgjengelig(self, x: int, y: int) -> bool:
        return 0 <= x < self._width and 0 <= y < self._height and (x, y) not in self._blocked

    def runde(self) -> int:
        return self._runde

    hent_ulv = ulv
    hent_gress = gress
    hent_steiner = hent_stein = steiner


def is_course_brain(path: str) -> bool:
    """Tells a brain from a program that reads JSON lines, without running it."""
    with open(path, "rb") as file:
        source = file.read()
    if b"stdin" in source and b"json" in source:
        return False
    return (os.path.basename(path).lower() == BRAIN_FILE
            or re.search(rb"[ \t]def[ \t]+velg_retning\b", source) is not None)


def find_brain(folder: str) -> Optional[str]:
    """The least nested brain file in a hand-in folder."""
    found: List[str] = []
    for parent, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith((".", "__"))]
        found += [os.path.join(parent, name) for name in files if name.lower() == BRAIN_FILE]
    found.sort(key=lambda path: (path.count(os.sep), path))
    return found[0] if found else None


class NoBrain(Exception):
    """The file loads, but it is not clear which class to play."""


def _install_course_modules() -> None:
    """A student's own copies of these need a graphics library."""
    for kind in (Gress, Stein, Sau, Ulv, Spillbrett):
        module = types.ModuleType(kind.__name__.lower())
        setattr(module, kind.__name__, kind)
        sys.modules[module.__name__] = module


def _load_module(path: str) -> types.ModuleType:
    name = os.path.splitext(os.path.basename(path))[0]
    if name in sys.modules:
        name = "sauehjerne"
    module = sys.modules[name] = types.ModuleType(name)
    module.__file__ = path
    with open(path, "rb") as file:
        source = file.read()
    exec(compile(source, path, "exec", dont_inherit=True), module.__dict__)
    return module


def _pick_class(module: types.ModuleType, wanted: Optional[str]) -> type:
    file = os.path.basename(str(module.__file__))
    brains = {name: value for name, value in vars(module).items()
              if isinstance(value, type) and hasattr(value, "velg_retning")}
    if not brains:
        raise NoBrain(f"{file} has no class with a method velg_retning().")
    if wanted:
        if wanted not in brains:
            raise NoBrain(f"{file} has no brain called {wanted}, only {', '.join(brains)}.")
        return brains[wanted]
    own = [kind for kind in brains.values() if kind.__module__ == module.__name__]
    choices = own or list(brains.values())
    # The course's own name wins; otherwise the last one is taken to be the finished one.
    chosen = next((kind for kind in choices if kind.__name__.lower() == "sauehjerne"), choices[-1])
    if len(set(choices)) > 1:
        print(f"Warning: {file} has several brains. Playing {chosen.__name__}; "
              f"{file}:CLASS picks another.", file=sys.stderr)
    return chosen


def _describe(error: BaseException) -> str:
    """The traceback, without the frames of this module that led to the student's code."""
    import traceback  # only here, as it takes a good part of the start-up time

    frames = error.__traceback__
    while frames and frames.tb_frame.f_globals is globals():
        frames = frames.tb_next
    return "".join(traceback.format_exception(type(error), error, frames))


class Match:
    """One game of one brain."""

    def __init__(self, path: str, class_name: Optional[str], first: Json) -> None:
        view = first["view"]
        if first["game"] != "sheep":
            raise NoBrain(f"A course brain plays sheep, not {first['game']}.")
        if (view["width"], view["height"]) != COURSE_BOARD:
            print(f"Warning: course brains assume a map of 18x14, and this one is "
                  f"{view['width']}x{view['height']}.", file=sys.stderr)
        random.seed(first["seed"])
        self.board = Spillbrett(view, first["seat"])
        self.board._update(view, first["turn"])
        self.brain = _pick_class(_load_module(path), class_name)(self.board._own, self.board)
        self.last_problem = ""

    def choose(self, question: Json) -> str:
        tick = question["turn"]
        self.board._update(question["view"], tick)
        try:
            answer = self.brain.velg_retning()
        except MemoryError:
            raise
        except Exception as error:
            self._warn(tick, f"velg_retning() raised {type(error).__name__}: {error}", error)
            return "stay"
        word = getattr(answer, "value", answer)
        move = MOVES.get(word.strip().lower()) if isinstance(word, str) else None
        if move is None:
            self._warn(tick, f"velg_retning() returned {answer!r}, which is not "
                             "'opp', 'ned', 'venstre', 'hoeyre' or ''", None)
        return move or "stay"

    def _warn(self, tick: int, problem: str, error: Optional[Exception]) -> None:
        """Many brains fail in one way on every tick once the grass is gone: that is told once."""
        if problem == self.last_problem:
            print(f"Warning: on tick {tick} the same again; the sheep stays.", file=sys.stderr)
            return
        self.last_problem = problem
        print(f"Warning: on tick {tick} {problem}; the sheep stays.", file=sys.stderr)
        if error:
            sys.stderr.write(_describe(error))


def _take_pipes() -> Tuple[TextIO, TextIO]:
    """Keeps stdin and stdout for the game, so that all that the brain prints goes to its log."""
    questions = open(os.dup(0), encoding="utf-8")
    answers = open(os.dup(1), "w", encoding="utf-8", newline="\n")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr = open(2, "w", buffering=1, encoding="utf-8",
                                   errors="backslashreplace", closefd=False)
    return questions, answers


def serve(path: str, class_name: Optional[str] = None) -> int:
    """Answers the JSON lines on stdin until they end. Returns the exit status."""
    questions, answers = _take_pipes()
    path = os.path.abspath(path)
    os.chdir(os.path.dirname(path))
    sys.path.insert(0, os.path.dirname(path))
    sys.argv = [path]
    sys.dont_write_bytecode = True
    _install_course_modules()
    match = None
    try:
        for line in filter(str.strip, questions):
            question = json.loads(line)
            if match is None or question["turn"] == 1:
                match = Match(path, class_name, question)
            move = match.choose(question)
            sys.stderr.flush()
            answers.write(move + "\n")
            answers.flush()
    except NoBrain as error:
        print(error, file=sys.stderr)
        return 1
    except Exception as error:
        sys.stderr.write(_describe(error))
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(serve(*sys.argv[1:3]))
