"""Measures the champions through the real programs. Each game's measures are in strength_GAME.py.

Exits 1 if a figure misses its target by more than its interval.
"""
import argparse
import importlib
import sys
from pathlib import Path

from strength_tools import Bench, Figure

HERE = Path(__file__).resolve().parent
GAMES = sorted(path.stem.removeprefix("strength_") for path in HERE.glob("strength_*.py")
               if path.stem != "strength_tools")


def verdict(figure: Figure) -> str:
    if figure.at_least is not None:
        target, shortfall = f"at least {figure.at_least:g}", figure.at_least - figure.value
    elif figure.at_most is not None:
        target, shortfall = f"at most {figure.at_most:g}", figure.value - figure.at_most
    else:
        return ""
    if shortfall <= 0:
        return f"{target}: met"
    if shortfall <= (figure.margin or 0):
        return f"{target}: short, but within the interval"
    return f"{target}: MISSED"


def row(figure: Figure) -> str:
    margin = "" if figure.margin is None else f"± {figure.margin:.{figure.digits}f}"
    return f"  {figure.name:<62}{figure.value:>10.{figure.digits}f} {margin:<11}{verdict(figure)}"


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bin", type=Path, default=HERE.parents[1] / "build" / "bin")
    parser.add_argument("--game", choices=GAMES, action="append", help="default: all")
    parser.add_argument("--data", type=Path, help="a folder with rps/, pigtail/ and sheep/")
    parser.add_argument("--sample", type=float, default=1, help="scales every sample, as in 0.1")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    if arguments.data and not arguments.data.is_dir():
        parser.error(f"{arguments.data} is not a folder")
    return arguments


def main() -> int:
    arguments = parse_arguments()
    bench = Bench(arguments.bin.resolve(), arguments.data, arguments.sample, arguments.seed)
    missed = False
    for game in arguments.game or GAMES:
        print(game, flush=True)
        for figure in importlib.import_module(f"strength_{game}").measure(bench):
            print(row(figure).rstrip(), flush=True)
            missed |= verdict(figure).endswith("MISSED")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
