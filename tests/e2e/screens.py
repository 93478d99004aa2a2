"""Plays the real client in tmux and saves its screens as SVG. Usage: screens.py FOLDER"""
import html
import os
import re
import sys
import tempfile
import unicodedata
from pathlib import Path

from harness import Server, run
from terminal import Terminal
from wire import Client

CELL_WIDTH, CELL_HEIGHT, MARGIN = 10, 20, 12
INK, PAPER = "#d8dee4", "#14181d"
# As (left, top, right, bottom) in a cell. Fonts leave gaps between these, so they are drawn.
BLOCKS = {"▀": (0, 0, 1, .5), "▔": (0, 0, 1, .125),
          **{block: (0, 1 - eighths / 8, 1, 1) for eighths, block in enumerate("▁▂▃▄▅▆▇█", 1)},
          "━": (0, .4, 1, .6)}
LINES = {"─": "m0 10h10", "│": "m5 0v20", "╭": "m10 10q-5 0-5 5v5", "╮": "m0 10q5 0 5 5v5",
         "╰": "m10 10q-5 0-5-5v-5", "╯": "m0 10q5 0 5-5v-5"}
BRAILLE_DOTS = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)]
FLAGS = {1: "bold", 2: "dim", 7: "inverse"}


def palette(number):
    if number >= 232:
        return "#" + f"{8 + 10 * (number - 232):02x}" * 3
    levels = [(number - 16) // unit % 6 for unit in (36, 6, 1)]
    return "#" + "".join(f"{level and 55 + 40 * level:02x}" for level in levels)


def restyle(style, codes):
    codes = iter(int(code or 0) for code in codes.split(";"))
    for code in codes:
        if code == 0:
            style.clear()
        elif code in (38, 48):
            next(codes)
            style[code] = palette(next(codes))
        elif code in (39, 49):
            style.pop(code - 1, None)
        elif code in FLAGS:
            style[FLAGS[code]] = True


def cells(screen):
    """Each character with its column, row, width and style."""
    style = {}
    for row, line in enumerate(screen.split("\n")):
        column = 0
        for codes, letter in re.findall(r"\x1b\[([\d;]*)m|(.)", line):
            if not letter:
                restyle(style, codes)
                continue
            width = 1 + (unicodedata.east_asian_width(letter) == "W")
            yield letter, column, row, width, style
            column += width


def box(x, y, left, top, right, bottom):
    width, height = (right - left) * CELL_WIDTH, (bottom - top) * CELL_HEIGHT
    return f"M{x + left * CELL_WIDTH:g} {y + top * CELL_HEIGHT:g}h{width:g}v{height:g}h{-width:g}z"


def as_svg(screen):
    grounds, shapes, lines, texts = {}, {}, {}, {}
    for letter, column, row, width, style in cells(screen):
        x, y = column * CELL_WIDTH, row * CELL_HEIGHT
        ink, ground = style.get(38, INK), style.get(48, PAPER)
        if style.get("inverse"):
            ink, ground = ground, ink
        ink += "80" if style.get("dim") else ""
        if ground != PAPER:
            grounds.setdefault(ground, []).append(box(x, y, 0, 0, width, 1))
        if letter in BLOCKS:
            shapes.setdefault(ink, []).append(box(x, y, *BLOCKS[letter]))
        elif letter in LINES:
            lines.setdefault(ink, []).append(f"M{x} {y}{LINES[letter]}")
        elif "\u2800" <= letter <= "\u28ff":
            shapes.setdefault(ink, []).extend(
                box(x, y, left / 2, top / 4, left / 2 + .3, top / 4 + .15)
                for bit, (left, top) in enumerate(BRAILLE_DOTS) if ord(letter) >> bit & 1)
        elif letter != " ":
            weight = "bold" if style.get("bold") else "normal"
            # A list of positions counts UTF-16 units in some browsers, so a wide one stands alone.
            texts.setdefault((y, ink, weight, width > 1 and x), []).append((x, letter))
    width, height = 80 * CELL_WIDTH + 2 * MARGIN, 24 * CELL_HEIGHT + 2 * MARGIN
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="{-MARGIN} {-MARGIN} {width} {height}" font-size="16" '
        'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace">',
        f'<rect x="{-MARGIN}" y="{-MARGIN}" width="100%" height="100%" rx="8" fill="{PAPER}"/>',
        *(f'<path fill="{ink}" d="{"".join(parts)}"/>'
          for ink, parts in [*grounds.items(), *shapes.items()]),
        *(f'<path fill="none" stroke="{ink}" d="{"".join(parts)}"/>'
          for ink, parts in lines.items()),
        *(f'<text x="{" ".join(str(x) for x, _ in letters)}" y="{y + 15}" fill="{ink}" '
          f'font-weight="{weight}">{html.escape("".join(letter for _, letter in letters))}</text>'
          for (y, ink, weight, _), letters in texts.items()),
        "</svg>\n"])


def play(*arguments):
    return Terminal("--name", "Ada", "play", *arguments, "--seed", 4)


def menu(save):
    server = Server("--name", "Room 12")
    people = [Client(server.port, name) for name in ("Bo", "Chen", "Dagny")]
    code = people[0].create("pigtail", ["mine", "open"]).match
    people[1].ask("join", match=code)
    people[2].create("sheep", ["mine", "open", "open"])
    with Terminal("--server", server.address, "--name", "Ada") as terminal:
        save(terminal, "Dagny")
    server.stop()


def rps(save):
    with play("rps", "--vs", "casual") as terminal:
        for round, key in enumerate("rpsprrspsprsspprsrppsrsp", 1):
            terminal.see(f"Round {round} ")
            terminal.press(key)
        save(terminal, "Round 25 ", "has chosen")


def pigtail(save):
    with play("pigtail", "--vs", "draw") as terminal:
        for deck in range(52, 24, -2):
            terminal.see(f"Deck {deck} ", "Ada: .*to move")
            terminal.press("Space", "Space")
        terminal.see("Deck 24 ", "Ada: .*to move")
        save(terminal.press("Down"), "Enter yes")


def sheep(save):
    with play("sheep", "--vs", "champion", "--vs", "voter", "--set", "tick_ms=0") as terminal:
        for tick, key in enumerate("dsdsdw" + "d" * 3):
            terminal.see(f"Tick {tick} ")
            terminal.press(key)
        save(terminal.press("p"), "Tick 9 ", "You are @@")  # not every reader has an emoji font


def reverse(save):
    with play("reverse", "--set", "list=1,4,2,6,8,5,7,3,9") as terminal:
        terminal.see("Moves: 0")
        save(terminal.press("5"), "Enter reverses 5")


def final(save):
    out = Path(os.environ["XDG_DATA_HOME"]) / "competition"
    run("parlor-arena", "run", "sheep", "champion", "forager", "casual", "voter", "grazer",
        "--games", 1, "--seed", 4, "--set", "ticks=60", "--out", out)
    with Terminal("final", out, "--pace", 1, "--seed", 4, program="parlor-arena") as terminal:
        terminal.see("Heat 1")
        save(terminal.press("Space"), "Heat 2")


def main(folder):
    folder.mkdir(parents=True, exist_ok=True)
    os.environ.pop("NO_COLOR", None)
    os.environ.pop("PARLOR_SERVER", None)
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(XDG_DATA_HOME=home, XDG_STATE_HOME=home, LC_ALL="C.UTF-8")
        for scene in menu, rps, pigtail, sheep, reverse, final:
            path = folder / f"{scene.__name__}.svg"

            def save(terminal, *patterns):
                terminal.see(*patterns)
                path.write_text(as_svg(terminal.screen(colours=True)), encoding="utf-8")

            scene(save)
            print(path)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
