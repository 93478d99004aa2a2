"""A light entrant for the competition benchmark: it keeps away from wolves and walks to grass."""
import json
import sys

STEPS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0), "stay": (0, 0)}


def distance(x: int, y: int, things: list[dict[str, int]], default: int) -> int:
    return min((abs(thing["x"] - x) + abs(thing["y"] - y) for thing in things), default=default)


def cost(view: dict, seat: int, move: str) -> int:
    x = view["sheep"][seat]["x"] + STEPS[move][0]
    y = view["sheep"][seat]["y"] + STEPS[move][1]
    if not (0 <= x < view["width"] and 0 <= y < view["height"]) or dict(x=x, y=y) in view["stones"]:
        return 1000
    return 10 * max(0, 4 - distance(x, y, view["wolves"], 4)) + distance(x, y, view["grass"], 0)


for line in sys.stdin:
    question = json.loads(line)
    print(min(STEPS, key=lambda move: cost(question["view"], question["seat"], move)), flush=True)
