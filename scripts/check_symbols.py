"""Fails if a global symbol is defined twice in the given archives or object files.

A linker takes the first that it finds in an archive, and says nothing of the other.
"""
import subprocess
import sys
from collections import defaultdict


def places_by_symbol(files: list[str]) -> dict[str, list[str]]:
    listing = subprocess.run(
        ["nm", "--print-file-name", "--portability", "--extern-only", "--defined-only", *files],
        stdout=subprocess.PIPE, text=True, check=True).stdout
    places = defaultdict(list)
    for line in listing.splitlines():
        place, _, description = line.rpartition(": ")
        places[description.split()[0]].append(place)
    return places


def main(files: list[str]) -> int:
    # Names that start with two underscores are the compiler's.
    faults = [f"{symbol} is defined more than once: in {' and '.join(places)}"
              for symbol, places in sorted(places_by_symbol(files).items())
              if len(places) > 1 and not symbol.startswith("__")]
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
