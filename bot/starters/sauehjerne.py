"""A sheep brain in the course's style. Try it with: parlor-arena check sheep sauehjerne.py"""
from typing import Any

STEPS = {"opp": (0, -1), "ned": (0, 1), "venstre": (-1, 0), "hoeyre": (1, 0), "": (0, 0)}


def distance(x: int, y: int, thing: Any) -> int:
    return int(abs(thing.rute_venstre() - x) + abs(thing.rute_topp() - y))


class Sauehjerne:
    def __init__(self, sau: Any, spillbrett: Any) -> None:
        self.sheep = sau
        self.board = spillbrett

    def cost(self, direction: str) -> int:
        """How bad it looks to go that way. Put your own ideas here."""
        x = self.sheep.rute_venstre() + STEPS[direction][0]
        y = self.sheep.rute_topp() + STEPS[direction][1]
        if not self.board.rute_tilgjengelig(x, y):
            return 1000
        wolf = self.board.ulv()
        danger = max(0, 4 - distance(x, y, wolf)) if wolf else 0
        grass = [distance(x, y, tuft) for tuft in self.board.gress() if not tuft.er_spist()]
        return 10 * danger + min(grass, default=0)

    def velg_retning(self) -> str:
        """Called on every tick. Whatever you print goes to your log."""
        return min(STEPS, key=self.cost)
