"""Imports a student's files, without starting the game that they were written for."""
from __future__ import annotations

import builtins
import os
import sys
import types

from course_board import COURSE_CLASSES, har_kollidert
from course_graphics import GRAPHICS_MODULES, GameStarted, fill_graphics_module

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, Dict, List, Optional
    from course_source import Project, SourceFile

MAX_INPUTS_WHILE_LOADING = 10  # more, and it is a menu that waits for a person
ModuleSpec: Any = type(sys.__spec__)


def describe_briefly(error: BaseException, project: Project) -> str:
    """The error and the last of the student's lines that led to it."""
    place, frames = "", error.__traceback__
    while frames:
        if frames.tb_frame.f_code.co_filename in project.files:
            place = describe_place(frames.tb_frame.f_code.co_filename, frames.tb_lineno)
        frames = frames.tb_next
    said = str(error)
    if isinstance(error, SyntaxError) and error.filename:
        place, said = describe_place(error.filename, error.lineno or 1), error.msg
    return f"{type(error).__name__}{place}: {said}"


def describe_place(path: str, line: int) -> str:
    return f" in {os.path.basename(path)}, line {line}"


class Importer:
    """Python's finder and loader for one game. `folder` is where the files seem to be."""

    def __init__(self, project: Project, folder: str, warn: Callable[[str], None]) -> None:
        self.project, self.folder, self.warn = project, folder, warn
        self.loaded: Dict[str, types.ModuleType] = {}  # by path
        self.course_modules: List[types.ModuleType] = []  # those with no file of the student's
        self.is_loading = True
        self._inputs = 0
        self._names: List[str] = []
        sys.meta_path.insert(0, self)
        sys.path.insert(0, folder)
        vars(builtins)["input"] = self._input

    def close(self) -> None:
        sys.meta_path.remove(self)
        for name in self._names:
            sys.modules.pop(name, None)

    def _input(self, prompt: object = "") -> str:
        self._inputs += 1
        if self.is_loading and self._inputs > MAX_INPUTS_WHILE_LOADING:
            raise GameStarted("input")
        if not self.is_loading:
            self.warn("The brain calls input(), but nobody types: it gets an empty line.")
        return ""

    def load_brain(self) -> types.ModuleType:
        """In the order of the student's own game, in which its imports are known to work."""
        for path in self.project.engine_paths:
            self._load(path)
        return self._load(self.project.brain_path)

    def _load(self, path: str) -> types.ModuleType:
        if path not in self.loaded:
            name = os.path.basename(path)[:-len(".py")]
            module = types.ModuleType("sauehjerne" if name in sys.modules else name)
            sys.modules[module.__name__] = module
            self._names.append(module.__name__)
            self._run(module, path)
        return self.loaded[path]

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> Any:
        if name.partition(".")[0] in GRAPHICS_MODULES:
            return ModuleSpec(name, self)
        origin = None if name in sys.builtin_module_names else self.project.find_module(name)
        if origin or name.lower() in COURSE_CLASSES:
            return ModuleSpec(name, self, origin=origin)
        return None

    def create_module(self, spec: Any) -> Optional[types.ModuleType]:
        self._names.append(spec.name)
        return self.loaded.get(spec.origin)

    def exec_module(self, module: Any) -> None:
        if module.__name__.partition(".")[0] in GRAPHICS_MODULES:
            fill_graphics_module(module)
        elif not module.__spec__.origin:
            _supply_course_names(module)
            self.course_modules.append(module)
        elif module.__spec__.origin not in self.loaded:
            self._run(module, module.__spec__.origin)

    def _run(self, module: types.ModuleType, path: str) -> None:
        file = self.project.file(path)
        module.__file__ = os.path.join(self.folder, os.path.relpath(path, self.project.folder))
        _supply_course_names(module)
        self.loaded[path] = module
        try:
            if file.error and file.is_engine and path != self.project.brain_path:
                self.warn(f"{describe_briefly(file.error, self.project)}. Parlor's own class "
                          "stands in for that file.")
            elif file.error:
                raise file.error
            self._run_parts(module, file)
        except BaseException:
            del self.loaded[path]
            raise

    def _run_parts(self, module: types.ModuleType, file: SourceFile) -> None:
        """What fails in the student's game is passed over, as the brain may never need it."""
        has_passed_over = False
        for part in file.parts:
            try:
                if part is None:
                    raise GameStarted()
                exec(part, vars(module))
            except GameStarted:
                has_passed_over = True
            except (Exception, SystemExit) as error:
                if has_passed_over and isinstance(error, NameError):
                    continue
                if not file.is_engine:
                    raise
                print("Passed over", describe_briefly(error, self.project), file=sys.stderr)


def _supply_course_names(module: types.ModuleType) -> None:
    """They serve until the student's own replace them, and so in a circle of imports too."""
    kind = COURSE_CLASSES.get(module.__name__.lower())
    if kind:
        setattr(module, kind.__name__, kind)
    if module.__name__.lower() == "spillbrett":
        setattr(module, "har_kollidert", har_kollidert)
