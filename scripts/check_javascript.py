"""Runs ESLint and `tsc --checkJs` on every script that javascript/unchecked.txt does not list.

A browser's script may use the globals of the scripts in common/, in its own folder and in the
folders above it, since a page is those scripts joined together. A script for Node stands alone.
"""
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

TOOLS = Path(__file__).resolve().parent / "javascript"
UNCHECKED_LIST = Path("scripts/javascript/unchecked.txt")
NODE_FOLDERS = ("bot/starters", "scripts", "tests")
NOT_OURS = ("build", "node_modules", "fixtures")

BROWSER = {"lib": ["es2022", "dom", "dom.iterable"], "types": [], "moduleDetection": "legacy"}
NODE = {"lib": ["es2022"], "types": ["node"], "moduleDetection": "force",
        "typeRoots": [str(TOOLS / "node_modules/@types")]}


def find_scripts() -> Iterator[Path]:
    for folder, children, names in os.walk("."):
        children[:] = [name for name in children if name not in NOT_OURS and name[0] != "."]
        yield from (Path(folder, name) for name in names
                    if name.endswith((".js", ".mjs", ".cjs", ".d.ts")))


def read_unchecked() -> set[Path]:
    lines = UNCHECKED_LIST.read_text().splitlines()
    return {Path(line) for line in lines if line and not line.startswith("#")}


def is_for_node(script: Path) -> bool:
    return script.suffix in (".mjs", ".cjs") or any(map(script.is_relative_to, NODE_FOLDERS))


def page_of(script: Path, scripts: list[Path]) -> tuple[Path, ...]:
    """The scripts whose globals this one may use, and itself."""
    return tuple(other for other in scripts if not is_for_node(other)
                 and (other.is_relative_to("common") or other.parent in script.parents))


def passes(tool: str, *arguments: str | Path) -> bool:
    return subprocess.run([TOOLS / "node_modules/.bin" / tool, *arguments]).returncode == 0


def passes_tsc(scripts: tuple[Path, ...], unchecked: set[Path], options: object) -> bool:
    with tempfile.TemporaryDirectory() as scratch:
        files = []
        for script in scripts:
            # tsc exempts a file only by a comment in it, so it is given a copy.
            if script in unchecked:
                copy = Path(scratch, script)
                copy.parent.mkdir(parents=True, exist_ok=True)
                copy.write_bytes(b"// @ts-nocheck\n" + script.read_bytes())
                script = copy
            files.append(str(script.resolve()))
        project = Path(scratch, "tsconfig.json")
        project.write_text(json.dumps({"extends": str(TOOLS / "tsconfig.json"),
                                       "compilerOptions": options, "files": files}))
        return passes("tsc", "--project", project)


def main() -> int:
    scripts, unchecked = sorted(find_scripts()), read_unchecked()
    missing = sorted(unchecked.difference(scripts))
    for script in missing:
        print(f"{UNCHECKED_LIST} lists {script}, which does not exist", file=sys.stderr)
    if missing:
        return 1

    checked = [script for script in scripts if script not in unchecked and script.suffix != ".ts"]
    for_node = tuple(filter(is_for_node, checked))
    pages = sorted({page_of(script, scripts) for script in checked if script not in for_node})
    results = [passes_tsc(page, unchecked, BROWSER) for page in pages]
    if for_node:
        results.append(passes_tsc(for_node, unchecked, NODE))
    if checked:
        results.append(passes("eslint", "--max-warnings", "0", "--config",
                              TOOLS / "eslint.config.mjs", *checked))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
