"""Stands in for the graphics library, and for the keyboard."""
from __future__ import annotations

import builtins
import types

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Iterator, Tuple

GRAPHICS_MODULES = ("pgzero", "pgzrun", "pygame")
GAME_LOOP_CALLS = ("event.get", "event.wait", "event.poll", "display.flip", "display.update")
PICTURE_PIXELS = 50


class GameStarted(BaseException):
    """A file starts the student's own game as it is loaded, which would never end."""


class Blank:
    """Takes any use, and does nothing."""
    _name = ""

    def __getattr__(self, name: str) -> Blank:
        if name.startswith("__"):
            raise AttributeError(name)
        part = Blank()
        part._name = f"{self._name}.{name}"
        return part

    def __call__(self, *arguments: Any, **named: Any) -> Blank:
        if self._name.endswith(GAME_LOOP_CALLS):
            raise GameStarted(self._name)
        return Blank()

    def __getitem__(self, key: Any) -> Blank:
        return Blank()

    def __iter__(self) -> Iterator[Any]:
        return iter(())

    def __bool__(self) -> bool:
        return False

    def __mro_entries__(self, bases: Any) -> Tuple[type]:
        return (type("Sprite", (), {"__init__": lambda *arguments, **named: None}),)


def _edge(start: str, size: str, share: float) -> Any:
    def read(box: Any) -> Any:
        return getattr(box, start) + getattr(box, size) * share

    return property(read, lambda box, to: setattr(box, start, to - getattr(box, size) * share))


def _point(across: str, down: str) -> Any:
    def write(box: Any, point: Any) -> None:
        setattr(box, across, point[0])
        setattr(box, down, point[1])

    return property(lambda box: (getattr(box, across), getattr(box, down)), write)


class Rect:
    """Has true geometry, as brains use it to think with."""
    x, y = _edge("left", "width", 0), _edge("top", "height", 0)
    right, bottom = _edge("left", "width", 1), _edge("top", "height", 1)
    centerx, centery = _edge("left", "width", 0.5), _edge("top", "height", 0.5)
    topleft, bottomright = _point("left", "top"), _point("right", "bottom")
    center, size = _point("centerx", "centery"), _point("width", "height")

    def __init__(self, *parts: Any) -> None:
        self.left, self.top, self.width, self.height = (
            number for part in parts for number in (part if hasattr(part, "__iter__") else [part]))

    def __iter__(self) -> Iterator[Any]:
        return iter((self.left, self.top, self.width, self.height))

    def move(self, right: float, down: float) -> Rect:
        return Rect(self.left + right, self.top + down, self.width, self.height)

    def collidepoint(self, *point: Any) -> bool:
        x, y = point if len(point) == 2 else point[0]
        return bool(self.left <= x < self.right and self.top <= y < self.bottom)

    def colliderect(self, *parts: Any) -> bool:
        other = Rect(*parts)
        return bool(self.left < other.right and other.left < self.right
                    and self.top < other.bottom and other.top < self.bottom)


class Actor(Rect):
    x, y, pos = Rect.centerx, Rect.centery, Rect.center
    angle = 0

    def __init__(self, image: Any = None, pos: Any = None, anchor: Any = None,
                 **position: Any) -> None:
        Rect.__init__(self, 0, 0, PICTURE_PIXELS, PICTURE_PIXELS)
        self.image = image
        if pos is not None:
            position["topleft" if anchor in (("left", "top"), (0, 0)) else "center"] = pos
        for name, value in position.items():
            setattr(self, name, value)

    def draw(self) -> None:
        pass

    def distance_to(self, target: Any) -> float:
        x, y = getattr(target, "center", target)
        return float(((x - self.centerx) ** 2 + (y - self.centery) ** 2) ** 0.5)


def fill_graphics_module(module: types.ModuleType) -> None:
    blank = Blank()
    blank._name = module.__name__
    names = {"Actor": Actor, "Rect": Rect, "ZRect": Rect}
    vars(module).update(names, __getattr__=blank.__getattr__, __path__=[])
    # Pygame Zero gives a program these with no import.
    for name in ("screen", "keyboard", "keys", "mouse", "clock", "images", "sounds", "music",
                 "animate"):
        vars(builtins).setdefault(name, Blank())
    vars(builtins).update(names)
