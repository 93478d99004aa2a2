"""Keeps a Project in a file beside this module, so that its games need not compile it again.

The arena has it written before any of the student's code has run, and games can only read it.
"""
from __future__ import annotations

import io
import marshal
import os
import sys

from course_source import Project, SourceFile

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Dict

_projects: Dict[str, Project] = {}


def _study_path() -> str:
    return os.path.join(os.path.dirname(__file__), "study.marshal")


def write_study(brain_path: str) -> None:
    """A project with a syntax error is left to its games, which tell of that."""
    stderr = sys.stderr
    sys.stderr = warnings = io.StringIO()
    try:
        project = Project(brain_path)
    finally:
        sys.stderr = stderr
    if not any(file.error for file in project.files.values()):
        files = {path: {**vars(file), "tree": None} for path, file in project.files.items()}
        with open(_study_path() + ".new", "wb") as study:
            marshal.dump((warnings.getvalue(), {**vars(project), "files": files}), study)
        os.replace(study.name, _study_path())


def _revive(kind: type, fields: Dict[str, Any]) -> Any:
    thing: Any = object.__new__(kind)
    vars(thing).update(fields)
    return thing


def _find_project(brain_path: str) -> Project:
    if not os.path.exists(_study_path()):
        return Project(brain_path)
    with open(_study_path(), "rb") as study:
        warnings, fields = marshal.loads(study.read())
    sys.stderr.write(warnings)
    project: Project = _revive(Project, fields)
    project.files = {path: _revive(SourceFile, file) for path, file in fields["files"].items()}
    return project


def preload(brain_path: str) -> Project:
    """Does once what all of a brain's games in one process share."""
    brain_path = os.path.abspath(brain_path)
    if brain_path not in _projects:
        _projects[brain_path] = _find_project(brain_path)
        if _projects[brain_path].uses_numpy and "numpy.random" not in sys.modules:
            try:
                __import__("numpy.random")
            except ImportError:
                pass  # it is told if the brain needs it
    return _projects[brain_path]
