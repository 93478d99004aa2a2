"""Keeps the objects that a brain holds true to Parlor's views."""
from __future__ import annotations

from course_board import CELL_PIXELS, UPDATES_IN_A_TICK, Gress, Sau, Spillbrett, Stein, Ulv

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, Dict, List

    Json = Dict[str, Any]

DIRECTIONS = {(0, -1): "opp", (0, 1): "ned", (-1, 0): "venstre", (1, 0): "hoeyre", (0, 0): ""}
# The class of the things in each list of a view, and the board's own list of them.
VIEW_LISTS = {"sheep": (Sau, "_sauer"), "wolves": (Ulv, "_ulver"), "grass": (Gress, "_gress"),
              "stones": (Stein, "_steiner")}


def place_thing(thing: Any, x: int, y: int) -> Any:
    fields = thing.__dict__  # past any property of a student's
    fields["_rute_venstre"], fields["_rute_topp"] = x, y
    fields["_posisjon_venstre"], fields["_posisjon_topp"] = x * CELL_PIXELS, y * CELL_PIXELS
    return thing


class BoardState:
    """The board as one seat sees it. Its objects keep their identity through the game.

    Brains sort and empty the lists that they are given, so `things` holds lists of our own.
    """

    def __init__(self, board: Any, things: Dict[str, List[Any]], view: Json, seat: int) -> None:
        self.board, self.things, self.seat = board, things, seat
        self.own_sheep = things["sheep"][seat]
        # A student's classes may keep the same facts under other names.
        self.wolf_names = ["_ulv"]
        self.after_update: List[Callable[[], None]] = []
        self.after_tuft_change: List[Callable[[Any], None]] = []
        self._grass: List[Json] = view["grass"]
        self._tufts = [((cell["x"], cell["y"]), tuft)
                       for cell, tuft in zip(view["grass"], things["grass"])]
        self._grassy = {cell for cell, _ in self._tufts}
        self._stones = {(cell["x"], cell["y"]) for cell in view["stones"]}
        self._reachable: Any = None
        vars(board).update(_antall_runder=UPDATES_IN_A_TICK * view["ticks"],
                           _parlor_size=(view["width"], view["height"]),
                           _parlor_stones=self._stones)
        for animal in things["sheep"] + things["wolves"]:
            vars(animal)["_spillbrett"] = board

    def update(self, view: Json, tick: int) -> None:
        board = self.board.__dict__
        board["_oppdatering"] = UPDATES_IN_A_TICK * (tick - 1) + 1
        for sheep, seen in zip(self.things["sheep"], view["sheep"]):
            fields = place_thing(sheep, seen["x"], seen["y"]).__dict__
            fields["_score"], fields["_er_spist"] = seen["score"], not seen["alive"]
            fields["_retning"] = ""
        own = view["sheep"][self.seat]
        nearest, least = None, 0
        for wolf, seen in zip(self.things["wolves"], view["wolves"]):
            x, y, to_x, to_y = seen["x"], seen["y"], seen["to_x"], seen["to_y"]
            fields = wolf.__dict__
            fields["_rute_venstre"], fields["_rute_topp"] = x, y
            fields["_posisjon_venstre"] = (x + to_x) * CELL_PIXELS // 2
            fields["_posisjon_topp"] = (y + to_y) * CELL_PIXELS // 2
            fields["_retning"] = DIRECTIONS[to_x - x, to_y - y]
            distance = abs(x - own["x"]) + abs(y - own["y"])
            if nearest is None or distance < least:
                nearest, least = wolf, distance
        for name in self.wolf_names:
            board[name] = nearest
        if view["grass"] is not self._grass and view["grass"] != self._grass:
            self._change_grass(view["grass"])
        for step in self.after_update:
            step()

    def _change_grass(self, grass: List[Json]) -> None:
        grassy = {(cell["x"], cell["y"]) for cell in grass}
        changed = grassy ^ self._grassy
        self._grass, self._grassy = grass, grassy
        for cell, tuft in self._tufts:
            if cell in changed:
                vars(tuft)["_er_spist"] = cell not in grassy
                for step in self.after_tuft_change:
                    step(tuft)

    def has_grass_in_reach(self, view: Json) -> bool:
        if self._reachable is None:
            own = view["sheep"][self.seat]
            cells = [(own["x"], own["y"])]
            self._reachable = set(cells)
            for x, y in cells:
                for right, down in DIRECTIONS:
                    cell = (x + right, y + down)
                    if cell not in self._reachable and \
                            Spillbrett.rute_tilgjengelig(self.board, *cell):
                        self._reachable.add(cell)
                        cells.append(cell)
        return not self._grassy.isdisjoint(self._reachable)


def build_plain_state(view: Json, seat: int) -> BoardState:
    """For a brain that comes with no classes of its own."""
    board, things = Spillbrett(), {}
    for key, (kind, name) in VIEW_LISTS.items():
        things[key] = [place_thing(object.__new__(kind), seen["x"], seen["y"])
                       for seen in view[key]]
        setattr(board, name, list(things[key]))
    return BoardState(board, things, view, seat)
