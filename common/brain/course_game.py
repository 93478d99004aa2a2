"""One game of one course brain."""
from __future__ import annotations

import os
import random
import sys
import types

from course_board import Gress, Sau, Spillbrett, Stein, Ulv

TYPE_CHECKING = False  # importing typing would slow the start of every game
if TYPE_CHECKING:
    from typing import Optional
    from course_board import Json

COURSE_BOARD = (18, 14)
MOVES = {"opp": "up", "ned": "down", "venstre": "left", "hoeyre": "right", "høyre": "right",
         "": "stay"}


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


def describe_error(error: BaseException) -> str:
    """The traceback, without the frames of this module that led to the student's code."""
    import traceback  # only here, as it takes a good part of the start-up time

    frames = error.__traceback__
    while frames and frames.tb_frame.f_globals is globals():
        frames = frames.tb_next
    return "".join(traceback.format_exception(type(error), error, frames))


class CourseGame:
    """One game of one brain."""

    def __init__(self, path: str, class_name: Optional[str], first: Json) -> None:
        view = first["view"]
        if first["game"] != "sheep":
            raise NoBrain(f"A course brain plays sheep, not {first['game']}.")
        if (view["width"], view["height"]) != COURSE_BOARD:
            print(f"Warning: course brains assume a map of 18x14, and this one is "
                  f"{view['width']}x{view['height']}.", file=sys.stderr)
        os.chdir(os.path.dirname(path))
        sys.path.insert(0, os.path.dirname(path))
        sys.argv = [path]
        sys.dont_write_bytecode = True
        _install_course_modules()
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
            sys.stderr.write(describe_error(error))
