"""A copy of a brain's folder for one game, in which it may write."""
from __future__ import annotations

import os

# Past these, a subfolder or a file is linked to and not copied.
MAX_COPIED_FILES = 256
MAX_COPIED_BYTES = 4 * 1024 * 1024
NEVER_WRITTEN = (".py", ".pdf", ".png", ".jpg", ".gif", ".wav", ".ogg", ".mp3", ".zip")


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
            elif may_copy and entry.is_file() and not entry.name.endswith(NEVER_WRITTEN) and \
                    size + entry.stat().st_size <= MAX_COPIED_BYTES:
                with open(entry.path, "rb") as old, open(target, "wb") as new:
                    size += new.write(old.read())
            else:
                _link(entry.path, target)
    return private


def _link(source: str, target: str) -> None:
    try:
        os.symlink(source, target)
    except OSError:  # Windows keeps links for administrators
        if os.path.isfile(source):
            with open(source, "rb") as old, open(target, "wb") as new:
                new.write(old.read())


def remove_private_folder(folder: str) -> None:
    try:
        for entry in os.scandir(folder):
            if entry.is_dir(follow_symlinks=False):
                remove_private_folder(entry.path)
            else:
                os.unlink(entry.path)
        os.rmdir(folder)
    except OSError:
        pass  # it goes with the folder around it
