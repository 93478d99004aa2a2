"""Finds a folder's course brain, as a competition does."""
import os
import re
from typing import Dict, Optional, Tuple

COURSE_FILES = ("sau.py", "ulv.py", "gress.py", "stein.py", "spillbrett.py")
PYTHON_COMMENT = r"""(?s:\"\"\".*?\"\"\"|'''.*?''')|("(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')|#.*"""


def read_code(path: str) -> str:
    with open(path, encoding="latin-1") as file:
        return re.sub(PYTHON_COMMENT, r"\1", file.read().lstrip("\xef\xbb\xbf"))


def is_course_brain(path: str) -> bool:
    """Tells a brain from a program that reads JSON lines, without running it."""
    code = read_code(path)
    if "stdin" in code and "json" in code:
        return False
    return os.path.basename(path).lower() == "sauehjerne.py" or bool(re.search(
        r"[ \t]def[ \t]+velg_retning\b|\bclass[ \t]+\w+\([\w.]*[hH]jerne\w*\)", code))


def find_imports(user: str) -> Dict[str, Tuple[bool, bool, int]]:
    """How surely the file makes each path that it imports the sheep's brain."""
    code = read_code(user)
    uses: Dict[str, Tuple[bool, bool, int]] = {}
    called = set(re.findall(r"(?<![\w.])(\w+)(?=(?:\.\w+)*[ \t]*\()", code.lower())) | {"*"}
    lines = re.findall(r"(?m)^[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import[ \t(]+(.*)", code.lower())
    for order, (package, names) in enumerate(lines):
        for words in filter(None, map(str.split, re.split("[,)]", names))):
            use = (words[-1].split(".")[0] in called, os.path.basename(user).lower() == "sau.py",
                   order)
            for module in (package, f"{package}.{words[0]}"):
                path = os.path.join(os.path.dirname(user), *module.strip(".").split(".")) + ".py"
                uses[path.lower()] = max(use, uses.get(path.lower(), use))
    return uses


def find_brain(folder: str) -> Optional[str]:
    paths = []
    for parent, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith((".", "__"))
                      and not os.path.exists(os.path.join(parent, name, "pyvenv.cfg"))]
        paths += [os.path.join(parent, name) for name in files
                  if name.lower().endswith(".py") and not name.startswith(".")]
    names = {path: os.path.basename(path).lower() for path in paths}
    brains = [path for path in paths
              if is_course_brain(path) and not re.match(r"ulv(e_?hjerne)?\.py", names[path])]
    imports = {path: find_imports(path) for path in paths
               if not re.search(r"^test|test\.|^ulv", names[path])
               and (path not in brains or names[path] in COURSE_FILES)}

    def rank(path: str) -> Tuple[object, ...]:
        use, user = max(((uses[path.lower()], user) for user, uses in imports.items()
                         if path.lower() in uses), default=((False, False, -1), path))
        return (user.count(os.sep), [-part for part in use], names[path] in COURSE_FILES,
                not re.match(r"(sauehjerne|main|__main__|bot|index)\.", names[path]),
                bool(re.search(r"^test|test\.", names[path])), path)

    brains.sort(key=rank)
    others = [os.path.relpath(path, folder) for path in brains[1:]
              if names[path] not in COURSE_FILES]
    if others:
        print(f"{os.path.relpath(brains[0], folder)} plays. Not taken: {', '.join(others)}.")
    return brains[0] if brains else None
