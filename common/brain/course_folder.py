"""A copy of a brain's folder for one game, in which it may write."""
from __future__ import annotations

import builtins
import io
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, List, Tuple

# Past these, a subfolder or a file is linked to, and copied only when the brain changes it.
MAX_COPIED_FILES = 256
MAX_COPIED_BYTES = 4 * 1024 * 1024
SELDOM_WRITTEN = (".py", ".pdf", ".png", ".jpg", ".gif", ".wav", ".ogg", ".mp3", ".zip")
# Python's ways to change a file, and how many of their first arguments are paths.
CHANGERS = [(builtins, "open", 1), (io, "open", 1), (os, "rename", 2), (os, "replace", 2),
            *((os, name, 1) for name in ("open", "remove", "unlink", "mkdir", "rmdir", "truncate"))]

_open, _unlink = open, os.unlink
_unguarded: List[Tuple[Any, str, Callable[..., Any]]] = []


def make_private_folder(original: str) -> str:
    """It lies beside this module, whose folder goes when Parlor ends, or in the sandbox's /tmp."""
    parent = os.path.dirname(os.path.abspath(__file__))
    if not os.access(parent, os.W_OK):
        parent = "/tmp"
    private = os.path.join(parent, f"game-{os.urandom(8).hex()}")
    files, size = len(os.listdir(original)), 0
    folders = [(original, private)]
    for source, copy in folders:
        os.mkdir(copy, 0o700)
        for entry in os.scandir(source):
            target = os.path.join(copy, entry.name)
            may_copy = os.access(entry.path, os.R_OK) and not entry.name.startswith(".") and \
                not parent.startswith(entry.path + os.sep) and entry.path != parent
            if may_copy and entry.is_dir(follow_symlinks=False) and \
                    files + len(os.listdir(entry.path)) <= MAX_COPIED_FILES:
                files += len(os.listdir(entry.path))
                folders.append((entry.path, target))
            elif may_copy and entry.is_file() and not entry.name.endswith(SELDOM_WRITTEN) and \
                    size + entry.stat().st_size <= MAX_COPIED_BYTES:
                size += _copy(entry.path, target)
            else:
                _link(entry.path, target)
    real_private = os.path.realpath(private)
    for module, name, paths in CHANGERS:
        _unguarded.append((module, name, getattr(module, name)))
        setattr(module, name, _guard(getattr(module, name), paths, real_private))
    return private


def _guard(change: Callable[..., Any], paths: int, private: str) -> Callable[..., Any]:
    def guarded(*arguments: Any, **options: Any) -> Any:
        mode = arguments[1] if len(arguments) > 1 else options.get("mode", "r")
        if change is not _open or set(mode) & set("wax+"):
            for path in arguments[:paths]:
                if not isinstance(path, int):
                    _replace_links(private, os.path.abspath(os.fsdecode(path)))
        return change(*arguments, **options)
    return guarded


def _replace_links(private: str, path: str) -> None:
    """Afterwards, no part of the path leads to the original."""
    if not path.startswith(private + os.sep):
        return
    _replace_links(private, os.path.dirname(path))
    if not os.path.islink(path):
        return
    source = os.path.realpath(path)
    _unlink(path)
    if os.path.isdir(source):
        os.mkdir(path, 0o700)
        for name in os.listdir(source):
            _link(os.path.join(source, name), os.path.join(path, name))
    elif os.path.isfile(source):
        _copy(source, path)


def _copy(source: str, target: str) -> int:
    with open(source, "rb") as old, open(target, "wb") as new:
        return new.write(old.read())


def _link(source: str, target: str) -> None:
    try:
        os.symlink(source, target)
    except OSError:  # Windows keeps links for administrators
        if os.path.isfile(source):
            _copy(source, target)


def remove_private_folder(folder: str) -> None:
    while _unguarded:
        setattr(*_unguarded.pop())
    try:
        for entry in os.scandir(folder):
            if entry.is_dir(follow_symlinks=False):
                remove_private_folder(entry.path)
            else:
                os.unlink(entry.path)
        os.rmdir(folder)
    except OSError:
        pass  # it goes with the folder around it
