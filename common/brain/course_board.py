"""The course's classes, showing Parlor's state."""
from __future__ import annotations

TYPE_CHECKING = False  # importing typing would slow the start of every game
if TYPE_CHECKING:
    from typing import Any, Dict, List, Optional

    Json = Dict[str, Any]

CELL_PIXELS = 50
DIRECTIONS = {(0, -1): "opp", (0, 1): "ned", (-1, 0): "venstre", (1, 0): "hoeyre"}


class Ting:
    """Anything that stands on the board."""

    def __init__(self, x: int = 0, y: int = 0) -> None:
        self._place(x, y, x, y)

    def _place(self, x: int, y: int, to_x: int, to_y: int) -> None:
        self._x, self._y = x, y
        self._posisjon_venstre = (x + to_x) * CELL_PIXELS // 2
        self._posisjon_topp = (y + to_y) * CELL_PIXELS // 2

    def _distance(self, other: "Ting") -> int:
        return abs(self._x - other._x) + abs(self._y - other._y)

    def rute_venstre(self) -> int:
        return self._x

    def rute_topp(self) -> int:
        return self._y

    def hent_posisjon_venstre(self) -> int:
        return self._posisjon_venstre

    def hent_posisjon_topp(self) -> int:
        return self._posisjon_topp

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._x}, {self._y})"


class Stein(Ting):
    pass


class Gress(Ting):
    _er_spist = False

    def er_spist(self) -> bool:
        return self._er_spist


class Sau(Ting):
    _er_spist = False
    _score = 0

    def er_spist(self) -> bool:
        return self._er_spist

    def score(self) -> int:
        return self._score


class Ulv(Ting):
    _retning = ""

    def retning(self) -> str:
        return self._retning


class Spillbrett:
    """The board as one seat sees it. Its objects keep their identity through the game."""

    def __init__(self, view: Json, seat: int) -> None:
        self._width: int = view["width"]
        self._height: int = view["height"]
        self._gress = [Gress(cell["x"], cell["y"]) for cell in view["grass"]]
        self._steiner = [Stein(cell["x"], cell["y"]) for cell in view["stones"]]
        self._sauer = [Sau() for _ in view["sheep"]]
        self._ulver = [Ulv() for _ in view["wolves"]]
        self._ulv: Optional[Ulv] = None
        self._runde = 1
        self._own = self._sauer[seat]
        self._blocked = {(stone._x, stone._y) for stone in self._steiner}
        # Brains sort and empty the lists that they are given, so we keep lists of our own.
        self._uneaten = list(self._gress)
        self._by_seat = list(self._sauer)

    def _update(self, view: Json, tick: int) -> None:
        self._runde = 10 * (tick - 1) + 1
        for sheep, seen in zip(self._by_seat, view["sheep"]):
            sheep._place(seen["x"], seen["y"], seen["x"], seen["y"])
            sheep._score, sheep._er_spist = seen["score"], not seen["alive"]
        for wolf, seen in zip(self._ulver, view["wolves"]):
            wolf._place(seen["x"], seen["y"], seen["to_x"], seen["to_y"])
            wolf._retning = DIRECTIONS.get((seen["to_x"] - wolf._x, seen["to_y"] - wolf._y), "")
        if self._ulver:
            self._ulv = min(self._ulver, key=self._own._distance)
        if len(view["grass"]) != len(self._uneaten):
            left = {(cell["x"], cell["y"]) for cell in view["grass"]}
            for tuft in self._uneaten:
                tuft._er_spist = (tuft._x, tuft._y) not in left
            self._uneaten = [tuft for tuft in self._uneaten if not tuft._er_spist]

    def ulv(self) -> Optional[Ulv]:
        return self._ulv

    def gress(self) -> List[Gress]:
        return self._gress

    def steiner(self) -> List[Stein]:
        return self._steiner

    def hent_sauer(self) -> List[Sau]:
        return self._sauer

    def rute_tilgjengelig(self, x: int, y: int) -> bool:
        return 0 <= x < self._width and 0 <= y < self._height and (x, y) not in self._blocked

    def runde(self) -> int:
        return self._runde

    hent_ulv = ulv
    hent_gress = gress
    hent_steiner = hent_stein = steiner
