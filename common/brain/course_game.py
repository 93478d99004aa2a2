"""One game of one course brain: building it, asking it, and telling of its errors."""
from __future__ import annotations

import os
import random
import re
import sys
import types

from course_board import COURSE_CLASSES
from course_folder import make_private_folder, remove_private_folder
from course_graphics import GameStarted
from course_import import Importer, describe_briefly, describe_place
from course_own_board import OwnBoard
from course_state import build_plain_state
from course_study import preload

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Dict, List, Optional, Set, Tuple
    from course_state import Json

COURSE_BOARD = (18, 14)
MOVES = {"opp": "up", "ned": "down", "venstre": "left", "hoeyre": "right", "høyre": "right",
         "": "stay"}
MAX_TOLD_CHARACTERS = 240


class NoBrain(Exception):
    """There is nothing that plays. Its text is the whole explanation."""

    def __init__(self, sentence: str, told: str = "") -> None:
        super().__init__(sentence)
        self.answer = f"stay{told}\tcrashed\t{_one_line(sentence)}"


def _is_brain(value: Any) -> bool:
    return isinstance(value, type) and hasattr(value, "velg_retning") and \
        value.__name__.lower() not in (*COURSE_CLASSES, "ulvehjerne")


def _describe_fully(error: BaseException) -> str:
    """The traceback, without the frames of this module."""
    import traceback  # only here, as it takes a good part of the start-up time

    report = traceback.TracebackException.from_exception(error)
    ours = _describe_fully.__code__.co_filename
    report.stack[:] = [frame for frame in report.stack
                       if frame.filename != ours and not frame.filename.startswith("<frozen")]
    return "".join(report.format())


def _one_line(text: str) -> str:
    """With no address in it, so that the same game gives the same record."""
    text = re.sub(r" at 0x[0-9a-fA-F]+", "", text).encode(errors="replace").decode()
    return " ".join(text.replace("\0", " ").split())[:MAX_TOLD_CHARACTERS]


class CourseGame:
    def __init__(self, path: str, class_name: Optional[str], first: Json) -> None:
        view = first["view"]
        if first["game"] != "sheep":
            raise NoBrain(f"A course brain plays sheep, not {first['game']}.")
        if (view["width"], view["height"]) != COURSE_BOARD:
            print(f"Warning: course brains assume a map of 18x14, and this one is "
                  f"{view['width']}x{view['height']}.", file=sys.stderr)
        self._tells_errors = first.get("tell_errors", False)
        self._to_tell = self._first_problem = self._last_problem = ""
        self._warnings: Set[str] = set()
        self._has_worked = False
        self._project = project = preload(path)
        self._folder = make_private_folder(project.folder) if project.may_write else project.folder
        os.chdir(self._folder)
        sys.argv = [path]
        sys.dont_write_bytecode = True
        random.seed(first["seed"])
        if "numpy.random" in sys.modules:
            sys.modules["numpy.random"].seed(first["seed"])
        self._importer = Importer(project, self._folder, self._warn)
        try:
            self._build(class_name, first)
        except (NoBrain, MemoryError):
            raise
        except (Exception, SystemExit, GameStarted) as error:
            sys.stderr.write(_describe_fully(error))
            raise NoBrain(f"The brain cannot start. {describe_briefly(error, project)}")

    def close(self) -> None:
        self._importer.close()
        if self._folder != self._project.folder:
            os.chdir(self._project.folder)
            remove_private_folder(self._folder)

    def _build(self, class_name: Optional[str], first: Json) -> None:
        module = self._importer.load_brain()
        calls: List[Tuple[Any, Any, Any]] = []
        if any(file.is_engine for file in self._project.files.values()):
            calls = self._build_own_board(first)
        else:
            self._state = build_plain_state(first["view"], first["seat"])
        self._state.update(first)
        self._importer.is_loading = False
        sheep, board = self._state.own_sheep, self._state.board
        fields = vars(sheep)
        held = [name for name, value in fields.items() if _is_brain(type(value))]
        built, arguments, named = next(
            (call for call in calls if any(each is sheep for each in (*call[1], *call[2].values()))
             or any(fields[name] is call[0] for name in held)), (None, (), {}))
        kind: Any = self._pick_class(module, class_name, type(built))
        if type(built) is not kind:
            built, arguments, named = kind.__new__(kind), (sheep, board), {}
            parameters = getattr(getattr(kind.__init__, "__code__", None), "co_varnames", ())
            if parameters[1:3] in (("spillbrett", "sau"), ("brett", "sau")):
                arguments = (board, sheep)
        fields.update(dict.fromkeys([*held, "_sauehjerne"], built))
        built.__init__(*arguments, **named)
        self._brain = built

    def _build_own_board(self, first: Json) -> List[Tuple[Any, Any, Any]]:
        """Their sheep builds its brain on a board that is half empty, so that call is held back."""
        calls = []
        kinds: Dict[Any, Any] = {
            value: vars(value).get("__init__") for module in self._importer.loaded.values()
            for value in vars(module).values() if _is_brain(value)}
        for kind in kinds:
            kind.__init__ = lambda brain, *arguments, **named: calls.append(
                (brain, arguments, named))
        self._state = OwnBoard(self._importer, first["view"]).build(first["seat"])
        for kind, construct in kinds.items():
            if construct:
                kind.__init__ = construct
            else:
                del kind.__init__
        return calls

    def _pick_class(self, module: types.ModuleType, wanted: Optional[str], in_use: type) -> type:
        file = os.path.basename(self._project.brain_path)
        brains: Dict[str, type] = {name: value for name, value in vars(module).items()
                                   if _is_brain(value)}
        if not brains:
            raise NoBrain(f"{file} has no class with a method velg_retning().")
        if wanted:
            if wanted not in brains:
                raise NoBrain(f"{file} has no brain called {wanted}, only {', '.join(brains)}.")
            return brains[wanted]
        own = [kind for kind in brains.values() if kind.__module__ == module.__name__]
        choices = own or list(brains.values())
        if in_use in choices:
            return in_use
        # The course's own name wins; otherwise the last one is taken to be the finished one.
        chosen = next((kind for kind in choices if kind.__name__.lower() == "sauehjerne"),
                      choices[-1])
        others = [kind.__name__ for kind in choices if kind not in chosen.__mro__]
        if others:
            self._warn(f"{file} has several brains. Playing {chosen.__name__}, and not "
                       f"{', '.join(others)}; {file}:CLASS picks another.")
        return chosen

    def _warn(self, sentence: str) -> None:
        if sentence not in self._warnings:
            if not self._warnings:
                self._tell("warning", sentence)
            self._warnings.add(sentence)
            print("Warning:", sentence, file=sys.stderr)

    def _tell(self, kind: str, text: str) -> None:
        if self._tells_errors:
            self._to_tell += f"\t{kind}\t{_one_line(text)}"

    def choose(self, question: Json) -> str:
        """The line to answer with. bot_errors.h has the form of what may follow the move."""
        self._state.update(question)
        move = None
        try:
            answer = self._brain.velg_retning()
        except MemoryError:
            raise
        except (Exception, GameStarted) as error:
            self._lose_move(question, describe_briefly(error, self._project), error)
        else:
            if type(answer) is str and answer in MOVES and not self._to_tell:
                self._has_worked = True
                return MOVES[answer]
            word = answer if isinstance(answer, str) else getattr(answer, "value", None)
            move = MOVES.get(word.strip().lower()) if isinstance(word, str) else None
            if move:
                self._has_worked = True
            else:
                self._lose_move(question, self._describe_answer(answer), None)
        line, self._to_tell = (move or "stay") + self._to_tell, ""
        return line

    def _describe_answer(self, answer: Any) -> str:
        code = getattr(self._brain.velg_retning, "__code__", None)
        place = describe_place(code.co_filename, code.co_firstlineno) if code else ""
        hint = "It must return its move; printing is not enough" if answer is None else \
            "That is not 'opp', 'ned', 'venstre', 'hoeyre' or ''"
        return f"velg_retning(){place}, returned {answer!r:.60}. {hint}"

    def _lose_move(self, question: Json, problem: str, error: Optional[BaseException]) -> None:
        tick, view = question["turn"], question["view"]
        problem = _one_line(problem)
        is_harmless = self._has_worked and not self._state.has_grass_in_reach(view)
        self._tell("harmless" if is_harmless else "lost", f"on tick {tick}, {problem}")
        self._first_problem = self._first_problem or problem
        # Many brains fail in one way on every tick: that is told in full once.
        is_new, self._last_problem = problem != self._last_problem, problem
        print(f"Warning: on tick {tick} {problem if is_new else 'the same again'}; the sheep "
              "stays.", file=sys.stderr)
        if error and is_new:
            sys.stderr.write(_describe_fully(error))
        if not self._has_worked and self._is_last_chance(tick, view):
            raise NoBrain(f"No move worked. {self._first_problem}", self._to_tell)

    def _is_last_chance(self, tick: int, view: Json) -> bool:
        """Whether the game ends now for a sheep that stays. After that no fault could count."""
        own = view["sheep"][self._state.seat]
        return tick >= view["ticks"] or tick % 2 == 1 and any(
            abs(wolf["x"] - own["x"]) + abs(wolf["y"] - own["y"]) <= 1 for wolf in view["wolves"])
