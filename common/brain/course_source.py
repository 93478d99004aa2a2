"""Reads and compiles a student's files. None of their code runs here."""
from __future__ import annotations

import marshal
import os
import re

from course_board import COURSE_CLASSES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any, Dict, Iterable, List, Optional, Set

MAX_SEARCHED_FILES = 100  # for a course class in a file of another name
MAX_FOLDERS_ABOVE_BRAIN = 3
CLASS_LINE = re.compile(r"^class[ \t]+(spillbrett|sau|ulv|gress|stein)\b", re.M | re.I)
IMPORT_LINE = re.compile(r"^[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import[ \t(]+(.*)", re.M)
DOTTED_NAME = re.compile(r"[\w.]+")
MAY_START_GAME = re.compile(r"pgz|pygame|input\(|Spillbrett\(")
MAY_WRITE = re.compile(r"open|[wW]rite|save|dump|tofile|to_csv|logging|sqlite|\bos\b|shutil|Path")
LIST_CHANGES = ("append", "add", "extend", "insert", "update", "clear", "remove", "pop")


def _read_source(path: str) -> str:
    with open(path, "rb") as file:
        source = file.read().replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    try:
        return source.decode().lstrip("\ufeff")
    except UnicodeDecodeError:
        return source.decode("latin-1")


def _compile(source: Any, path: str) -> CodeType:
    """Saving code can reorder its constant sets, and a game must go the same way saved or not."""
    code: CodeType = marshal.loads(marshal.dumps(compile(source, path, "exec", dont_inherit=True)))
    return code


def _reach(names: Iterable[str], uses: Dict[str, Set[str]]) -> Set[str]:
    """These names, and all that the functions among them use."""
    found, waiting = set(names), list(names)
    for name in waiting:
        waiting += uses.get(name, set()) - found
        found |= uses.get(name, set())
    return found


class SourceFile:
    """`parts` run one after the other. A file that may start a game has one for each statement."""

    def __init__(self, path: str) -> None:
        self.text = _read_source(path)
        name = os.path.basename(path)[:-len(".py")].lower()
        self.is_engine = name in COURSE_CLASSES or bool(CLASS_LINE.search(self.text))
        self.parts: List[Optional[CodeType]] = []  # None for a statement that starts the game
        self.tree: Any = None
        self.error: Optional[Exception] = None
        try:
            if self.is_engine or MAY_START_GAME.search(self.text):
                self._compile_statements(path)
            else:
                self.parts = [_compile(self.text, path)]
        except (SyntaxError, ValueError) as error:
            self.error = error.with_traceback(None)

    def _compile_statements(self, path: str) -> None:
        import ast  # only here, as it is slow to import

        def names_in(node: Any) -> Set[str]:
            return {getattr(each, "id", getattr(each, "attr", "")) for each in ast.walk(node)}

        self.tree = ast.parse(self.text, path)
        body = self.tree.body
        futures = [each for each in body if getattr(each, "module", "") == "__future__"]
        uses = {each.name: names_in(each) for each in body if isinstance(each, ast.FunctionDef)}
        starts = {"Spillbrett", "oppdater"} if self.is_engine else {"Spillbrett"}
        for statement in body:
            is_definition = isinstance(statement, (ast.FunctionDef, ast.ClassDef))
            if not is_definition and _reach(names_in(statement), uses) & starts:
                self.parts.append(None)
            else:
                alone = ast.Module(futures + [statement], [])
                self.parts.append(_compile(alone, path))


def _python_files(folder: str) -> Dict[str, str]:
    """By module name in lower case, as the student's disk may well ignore case."""
    names = sorted(os.listdir(folder)) if os.access(folder, os.R_OK) else []
    return {name[:-len(".py")].lower(): os.path.join(folder, name) for name in names
            if name.lower().endswith(".py") and not name.startswith(".")}


def _find_top_folder(brain_path: str) -> str:
    """The brain's own folder, unless it is in a package that the game above it imports."""
    own = folder = os.path.dirname(brain_path)
    module = os.path.basename(brain_path)[:-len(".py")]
    for _ in range(MAX_FOLDERS_ABOVE_BRAIN):
        sheep = os.path.join(folder, "sau.py")
        if os.path.isfile(sheep):
            imports = (".".join(line) for line in IMPORT_LINE.findall(_read_source(sheep)))
            return folder if any(module in line for line in imports) else own
        folder, package = os.path.split(folder)
        module = f"{package}.{module}"
    return own


class Project:
    """A brain, the student's own versions of the course's classes, and all that they import."""

    def __init__(self, brain_path: str) -> None:
        self.brain_path = brain_path
        self.folder = _find_top_folder(brain_path)
        self.modules = _python_files(self.folder)
        self.modules.setdefault("sauehjerne", brain_path)  # platforms rename what is uploaded
        self.files: Dict[str, SourceFile] = {}
        self.engine_paths = self._find_engine()
        for path in (brain_path, *self.engine_paths):
            self.file(path)
        texts = [file.text for file in self.files.values()]
        self.may_write = any(MAY_WRITE.search(text) for text in texts)
        self.uses_numpy = any("numpy" in text for text in texts)
        self.pruned_lists: Set[str] = set()  # that their game takes something out of
        self.engine_attributes: Set[str] = set()  # that the brain reads and only their game sets
        if any(file.is_engine for file in self.files.values()):
            self._study_engine()

    def _find_engine(self) -> List[str]:
        paths = [self.modules[name] for name in COURSE_CLASSES if name in self.modules]
        missing = set(COURSE_CLASSES) - set(self.modules)
        for path in list(self.modules.values())[:MAX_SEARCHED_FILES] if missing else []:
            if path != self.brain_path and path not in paths and os.access(path, os.R_OK) \
                    and os.path.isfile(path):
                text = _read_source(path)
                found = {name.lower() for name in CLASS_LINE.findall(text)}
                if found & missing and "class Sauehjerne" not in text:
                    paths.append(path)
                    missing -= found
        return paths

    def file(self, path: str) -> SourceFile:
        if path not in self.files:
            self.files[path] = SourceFile(path)
            for package, names in IMPORT_LINE.findall(self.files[path].text):
                for module in [package, *(f"{package}.{name}" for name in
                                          DOTTED_NAME.findall(names))]:
                    imported = self.find_module(module.strip("."))
                    if imported:
                        self.file(imported)
        return self.files[path]

    def find_module(self, module: str) -> Optional[str]:
        path = os.path.join(self.folder, *module.split(".")) + ".py"
        if module.lower() in COURSE_CLASSES or module.lower() == "sauehjerne":
            path = self.modules.get(module.lower(), path)
        return path if os.path.isfile(path) else None

    def _study_engine(self) -> None:
        """Their game never runs here, so what only it keeps up to date would silently go stale."""
        import ast

        uses: Dict[str, Set[str]] = {}
        sets: Dict[str, Set[str]] = {}
        prunes: Dict[str, Set[str]] = {}
        brain_uses: Set[str] = set()
        for path, file in self.files.items():
            for top in [] if file.error else (file.tree or ast.parse(file.text)).body:
                if not isinstance(top, ast.ClassDef) or not file.is_engine or \
                        "hjerne" in top.name.lower():
                    if path == self.brain_path or not file.is_engine:
                        brain_uses |= {node.attr for node in ast.walk(top)
                                       if isinstance(node, ast.Attribute)
                                       and getattr(node.value, "id", "") != "self"}
                    continue
                for method in top.body:
                    name = getattr(method, "name", "__init__")
                    # We run these ourselves.
                    if name not in ("__init__", "blir_spist"):
                        _study_method(method, uses.setdefault(name, set()),
                                      sets.setdefault(name, set()), prunes.setdefault(name, set()))
        game, brain = _reach(["oppdater", "beveg"], uses), _reach(brain_uses, uses)
        for name in game - brain:
            self.pruned_lists |= prunes.get(name, set())
            self.engine_attributes |= sets.get(name, set()) & brain
        for name in brain:
            self.engine_attributes -= sets.get(name, set())


def _study_method(method: Any, uses: Set[str], sets: Set[str], prunes: Set[str]) -> None:
    import ast

    for node in ast.walk(method):
        owner = getattr(getattr(node, "value", None), "attr", "")
        if isinstance(node, ast.Attribute):
            uses.add(node.attr)
            sets.add(node.attr if isinstance(node.ctx, ast.Store) else
                     owner if node.attr in LIST_CHANGES else "")
            prunes.add(owner if node.attr in ("remove", "pop") else "")
        elif isinstance(node, ast.Subscript) and not isinstance(node.ctx, ast.Load):
            sets.add(owner or getattr(getattr(node.value, "value", None), "attr", ""))
            prunes.add(owner if isinstance(node.ctx, ast.Del) else "")
        elif isinstance(node, ast.Assign) and isinstance(node.value, ast.ListComp):
            prunes.add(getattr(node.targets[0], "attr", ""))
    sets.discard("")
