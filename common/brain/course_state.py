"""Keeps the objects that a brain holds true to Parlor's views."""
from __future__ import annotations

from course_board import CELL_PIXELS, UPDATES_IN_A_TICK, Gress, Sau, Spillbrett, Stein, Ulv

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, Dict, List, Tuple

    Json = Dict[str, Any]
    Cell = Tuple[int, int]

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
        self._tufts: Dict[Cell, List[Any]] = {}
        for seen, tuft in zip(view["grass"], things["grass"]):
            self._tufts.setdefault((seen["x"], seen["y"]), []).append(tuft)
        self._uneaten = {cell: len(tufts) for cell, tufts in self._tufts.items()}
        self._sheep = self._wolves = None
        self._facts: List[Tuple[Json, Json]] = []  # an object's fields, and what they must be
        self._board_facts: Json = {}
        self._stones = {(cell["x"], cell["y"]) for cell in view["stones"]}
        self._reachable: Any = None
        vars(board).update(_antall_runder=UPDATES_IN_A_TICK * view["ticks"],
                           _parlor_size=(view["width"], view["height"]),
                           _parlor_stones=self._stones)
        for animal in things["sheep"] + things["wolves"]:
            vars(animal)["_spillbrett"] = board

    def update(self, question: Json) -> None:
        view = question["view"]
        if view["sheep"] is not self._sheep or view["wolves"] is not self._wolves:
            self._see_animals(view)
        self._board_facts["_oppdatering"] = UPDATES_IN_A_TICK * (question["turn"] - 1) + 1
        for fields, facts in self._facts:  # on every tick, as a brain may have changed them
            fields.update(facts)
        if view["grass"] is not self._grass:
            self._change_grass(view["grass"], *question.get("kept", {}).get("grass", (0, 0)))
        for step in self.after_update:
            step()

    def _see_animals(self, view: Json) -> None:
        self._sheep, self._wolves = view["sheep"], view["wolves"]
        facts: List[Tuple[Json, Json]] = []
        self._facts = facts
        for sheep, seen in zip(self.things["sheep"], view["sheep"]):
            x, y = seen["x"], seen["y"]
            facts.append((sheep.__dict__, {
                "_rute_venstre": x, "_rute_topp": y, "_posisjon_venstre": x * CELL_PIXELS,
                "_posisjon_topp": y * CELL_PIXELS, "_score": seen["score"],
                "_er_spist": not seen["alive"], "_retning": ""}))
        own = view["sheep"][self.seat]
        nearest, least = None, 0
        for wolf, seen in zip(self.things["wolves"], view["wolves"]):
            x, y, to_x, to_y = seen["x"], seen["y"], seen["to_x"], seen["to_y"]
            facts.append((wolf.__dict__, {
                "_rute_venstre": x, "_rute_topp": y,
                "_posisjon_venstre": (x + to_x) * CELL_PIXELS // 2,
                "_posisjon_topp": (y + to_y) * CELL_PIXELS // 2,
                "_retning": DIRECTIONS[to_x - x, to_y - y]}))
            distance = abs(x - own["x"]) + abs(y - own["y"])
            if nearest is None or distance < least:
                nearest, least = wolf, distance
        self._board_facts = dict.fromkeys(self.wolf_names, nearest)
        facts.append((self.board.__dict__, self._board_facts))

    def _change_grass(self, grass: List[Json], head: int, tail: int) -> None:
        """The first `head` and the last `tail` tufts are known to be as before."""
        last, self._grass = self._grass, grass
        if not head and not tail and grass == last:
            return
        was_grassy: Dict[Cell, bool] = {}
        for change, tufts in (-1, last), (1, grass):
            for seen in tufts[head:len(tufts) - tail]:
                cell = (seen["x"], seen["y"])
                count = self._uneaten.get(cell, 0)
                was_grassy.setdefault(cell, count > 0)
                self._uneaten[cell] = count + change
        for cell, had_grass in was_grassy.items():
            if had_grass != (self._uneaten[cell] > 0):
                for tuft in self._tufts.get(cell, ()):
                    self._mark_tuft(tuft, had_grass)

    def _mark_tuft(self, tuft: Any, is_eaten: bool) -> None:
        if type(tuft) is Gress:
            tuft._er_spist = is_eaten  # as in _make_thing
        else:
            vars(tuft)["_er_spist"] = is_eaten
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
        return any(map(self._uneaten.get, self._reachable))


def _make_thing(kind: type, x: int, y: int) -> Any:
    """Once an object's __dict__ has been asked for, Python calls its methods more slowly."""
    thing: Any = object.__new__(kind)
    thing._rute_venstre, thing._rute_topp = x, y
    thing._posisjon_venstre, thing._posisjon_topp = x * CELL_PIXELS, y * CELL_PIXELS
    return thing


def build_plain_state(view: Json, seat: int) -> BoardState:
    """For a brain that comes with no classes of its own."""
    board, things = Spillbrett(), {}
    for key, (kind, name) in VIEW_LISTS.items():
        things[key] = [_make_thing(kind, seen["x"], seen["y"]) for seen in view[key]]
        setattr(board, name, list(things[key]))
    return BoardState(board, things, view, seat)
