"""Holds the C sources to the table of layers in docs/layers.md."""
import fnmatch
import graphlib
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

PROGRAM_FOLDERS = ("common", "server", "client", "bot")
NOT_BUILT = "bot/starters/"
FULL_FOLDER = 12

# What each module includes. A module is a path without its .c or .h.
Graph = dict[str, set[str]]


def read_layers(root: Path) -> list[str]:
    """The folders of the table, lowest first. A * stands for any game."""
    text = (root / "docs/layers.md").read_text()
    return re.findall(r"^\| `([a-z_/*]+)/` \|", text, re.MULTILINE)


def read_sources(root: Path) -> dict[str, str]:
    paths = sorted(path for top in PROGRAM_FOLDERS for path in (root / top).rglob("*.[ch]"))
    sources = {str(path.relative_to(root)): path.read_text() for path in paths}
    return {name: text for name, text in sources.items() if not name.startswith(NOT_BUILT)}


def include_graph(sources: dict[str, str]) -> Graph:
    graph: Graph = {}
    for name, text in sources.items():
        included = re.findall(r'^#include "(.+/.+)\.h"', text, re.MULTILINE)
        graph.setdefault(name[:-2], set()).update(set(included) - {name[:-2]})
    return graph


def folder_of(module: str) -> str:
    return str(PurePosixPath(module).parent)


def height(folder: str, layers: list[str]) -> int | None:
    for index, layer in enumerate(layers):
        if fnmatch.fnmatchcase(folder, layer) and folder.count("/") == layer.count("/"):
            return index
    return None


def may_include(folder: str, other: str, layers: list[str]) -> bool:
    if other.split("/")[0] not in ("common", folder.split("/")[0]):
        return False
    ours, theirs = height(folder, layers), height(other, layers)
    return folder == other or ours is None or theirs is None or theirs < ours


def folder_faults(sources: dict[str, str], layers: list[str]) -> Iterator[str]:
    folders = sorted({folder_of(name) for name in sources})
    sizes = Counter(folder_of(name) for name in sources if name.endswith(".c"))
    for folder in folders:
        if height(folder, layers) is None:
            yield f"{folder}/ is not in the table of layers"
        if sizes[folder] > FULL_FOLDER:
            yield f"{folder}/ has {sizes[folder]} modules; a folder is full at {FULL_FOLDER}"


def include_faults(graph: Graph, layers: list[str]) -> Iterator[str]:
    for module, included in graph.items():
        for other in sorted(included):
            if not may_include(folder_of(module), folder_of(other), layers):
                yield f"{module} includes {other}.h, which is not below it"
            elif other.startswith("common/games/") and not may_know_games(module):
                yield f"{module} includes {other}.h, but must know no game by name"


def may_know_games(module: str) -> bool:
    return module.startswith(("common/games/", "client/games/", "bot/"))


def circle_faults(graph: Graph) -> Iterator[str]:
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as error:
        yield "these include each other in a circle: " + " > ".join(reversed(error.args[1]))


def main(root: Path) -> int:
    layers, sources = read_layers(root), read_sources(root)
    graph = include_graph(sources)
    faults = [*folder_faults(sources, layers), *include_faults(graph, layers),
              *circle_faults(graph)]
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
