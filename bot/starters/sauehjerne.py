"""A sheep brain to start from.

Try it with: parlor-arena check sheep sauehjerne.py
"""
from typing import Any

# Each direction, and how it changes x and y.
STEPS = {"opp": (0, -1), "ned": (0, 1),
         "venstre": (-1, 0), "hoeyre": (1, 0),
         "": (0, 0)}


class Sauehjerne:
    def __init__(self, sau: Any, spillbrett: Any) -> None:
        self.sheep = sau
        self.board = spillbrett

    def velg_retning(self) -> str:
        """Called on every tick. Returns a direction."""
        best = min(STEPS, key=self.cost)
        # print("Going", best)
        return best

    def cost(self, direction: str) -> int:
        """How bad that way looks. Put your ideas here."""
        x = self.sheep.rute_venstre() + STEPS[direction][0]
        y = self.sheep.rute_topp() + STEPS[direction][1]
        if not self.board.rute_tilgjengelig(x, y):
            return 1000
        danger = 0
        wolf = self.board.ulv()
        if wolf:
            danger = max(0, 4 - distance(x, y, wolf))
        to_grass = [distance(x, y, tuft)
                    for tuft in self.board.gress()
                    if not tuft.er_spist()]
        return 10 * danger + min(to_grass, default=0)


def distance(x: int, y: int, thing: Any) -> int:
    across: int = abs(thing.rute_venstre() - x)
    down: int = abs(thing.rute_topp() - y)
    return across + down
