"""The course's classes as Parlor supplies them. A student's own are laid over these."""
from __future__ import annotations

TYPE_CHECKING = False  # importing typing would slow the start of every game
if TYPE_CHECKING:
    from typing import Any, List, Optional, Set, Tuple

CELL_PIXELS = 50
UPDATES_IN_A_TICK = 10


class Ting:
    """Anything that stands on the board."""

    def __init__(self, *arguments: Any) -> None:
        """Takes the pixels, wherever a caller puts them among a picture's name and the board."""
        numbers = [each for each in arguments if isinstance(each, (int, float))] + [0, 0]
        self._posisjon_venstre, self._posisjon_topp = int(numbers[0]), int(numbers[1])
        self._rute_venstre, self._rute_topp = Ting.rute_venstre(self), Ting.rute_topp(self)

    def rute_venstre(self) -> int:
        return self._posisjon_venstre // CELL_PIXELS

    def rute_topp(self) -> int:
        return self._posisjon_topp // CELL_PIXELS

    def hent_posisjon_venstre(self) -> int:
        return self._posisjon_venstre

    def hent_posisjon_topp(self) -> int:
        return self._posisjon_topp

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.rute_venstre()}, {self.rute_topp()})"


class Stein(Ting):
    pass


class Gress(Ting):
    _er_spist = False

    def er_spist(self) -> bool:
        return self._er_spist


class Dyr(Ting):
    """An animal. In mid-step its cell is the one where the step began."""
    _retning = ""
    _spillbrett: Spillbrett

    def rute_venstre(self) -> int:
        return self._rute_venstre

    def rute_topp(self) -> int:
        return self._rute_topp

    def retning(self) -> str:
        return self._retning


class Sau(Dyr):
    _er_spist = False
    _score = 0
    _sauehjerne: Any = None

    def er_spist(self) -> bool:
        return self._er_spist

    def score(self) -> int:
        return self._score

    def sauehjerne(self) -> Any:
        return self._sauehjerne


class Ulv(Dyr):
    def rute_tilgjengelig(self, x: int, y: int) -> bool:
        return Spillbrett.rute_tilgjengelig(self._spillbrett, x, y)

    def finn_naermeste_sau(self) -> Optional[Sau]:
        def distance(sheep: Sau) -> int:
            return (abs(sheep._rute_venstre - self._rute_venstre)
                    + abs(sheep._rute_topp - self._rute_topp))

        living = [sheep for sheep in self._spillbrett._sauer if not sheep._er_spist]
        return min(living, key=distance) if living else None


class Spillbrett:
    _gress: List[Gress]
    _steiner: List[Stein]
    _sauer: List[Sau]
    _ulver: List[Ulv]
    _ulv: Optional[Ulv] = None
    _oppdatering = 1
    _antall_runder: int
    # Named so that no student's attribute is in the way.
    _parlor_size: Tuple[int, int]
    _parlor_stones: Set[Tuple[int, int]]

    def ulv(self) -> Optional[Ulv]:
        return self._ulv

    def gress(self) -> List[Gress]:
        return self._gress

    def steiner(self) -> List[Stein]:
        return self._steiner

    def hent_sauer(self) -> List[Sau]:
        return self._sauer

    def rute_tilgjengelig(self, x: int, y: int) -> bool:
        width, height = self._parlor_size
        return 0 <= x < width and 0 <= y < height and (x, y) not in self._parlor_stones

    def runde(self) -> int:
        return self._oppdatering

    hent_ulv = ulv
    hent_gress = gress
    hent_steiner = hent_stein = steiner


def har_kollidert(one: Ting, other: Ting) -> bool:
    return (abs(one.hent_posisjon_venstre() - other.hent_posisjon_venstre()) < CELL_PIXELS
            and abs(one.hent_posisjon_topp() - other.hent_posisjon_topp()) < CELL_PIXELS)


# By the name of the module that holds each. The board imports the others, so it comes first.
COURSE_CLASSES = {kind.__name__.lower(): kind for kind in (Spillbrett, Sau, Ulv, Gress, Stein)}
