"""Finds the attributes in which a student's class keeps the game's facts, to keep them true."""
from __future__ import annotations

import re
import types

from course_board import CELL_PIXELS
from course_graphics import Rect

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, Dict, Optional

    Reading = Callable[[Dict[str, Any]], Any]  # an attribute's value, from the course's own
    Mirror = Dict[str, Reading]

# So far out that no constant in a student's class is mistaken for it.
PROBE_CELL = (1013, 1511)
POSITION_GETTERS = ("rute_venstre", "rute_topp", "hent_posisjon_venstre", "hent_posisjon_topp")
FACT_GETTERS = {"er_spist": "_er_spist", "score": "_score", "retning": "_retning",
                "runde": "_oppdatering", "sauehjerne": "_sauehjerne"}
FACT_NAMES = {**FACT_GETTERS, "spist": "_er_spist", "poeng": "_score",
              "oppdatering": "_oppdatering", "antall_runder": "_antall_runder"}
COURSE_ATTRIBUTES = {*FACT_NAMES.values(), "_rute_venstre", "_rute_topp", "_posisjon_venstre",
                     "_posisjon_topp"}
NOT_THE_PRESENT = "(?i)start|forr|sist|prev|last|gam|old|hjem|home|oppr|orig|init|m(aa|å)l|neste"


def _read_number(value: Any) -> Optional[Reading]:
    for side, cell in zip(("venstre", "topp"), PROBE_CELL):
        if isinstance(value, (int, float)) and value == cell:
            return lambda fields: fields["_rute_" + side]
        if isinstance(value, (int, float)) and abs(value - cell * CELL_PIXELS) <= CELL_PIXELS:
            return lambda fields: fields["_posisjon_" + side] + value - cell * CELL_PIXELS
    return None


def _read_position(name: str, value: Any) -> Optional[Reading]:
    pair = (value.left, value.top) if isinstance(value, Rect) else value
    if isinstance(pair, dict):
        pair = tuple(pair.values())
    is_array = type(pair).__name__ == "ndarray" and pair.shape == (2,)
    if not is_array and (type(pair) not in (tuple, list) or len(pair) != 2):
        return _read_number(value)
    parts = [part for part in map(_read_number, pair.tolist() if is_array else pair) if part]
    if len(parts) != 2:
        return None

    def read(fields: Dict[str, Any]) -> Any:
        now = (parts[0](fields), parts[1](fields))
        if isinstance(value, Rect):
            fields[name].topleft = now
            return fields[name]
        if isinstance(value, dict):
            return dict(zip(value, now))
        return value * 0 + now if is_array else type(value)(now)

    return read


def mirror_position(probe: Any) -> Mirror:
    """Given an object that the student's constructor has put on PROBE_CELL."""
    readings = {name: _read_position(name, value) for name, value in vars(probe).items()
                if name not in COURSE_ATTRIBUTES and not re.search(NOT_THE_PRESENT, name)}
    return {name: reading for name, reading in readings.items() if reading}


def _own_getter(kind: type, ours: type, name: str) -> Any:
    getter = getattr(kind, name, None)
    is_theirs = hasattr(ours, name) and getter is not getattr(ours, name)
    return getter if is_theirs and isinstance(getter, types.FunctionType) and \
        getter.__code__.co_argcount == 1 else None


def _answer(getter: Any, thing: Any) -> Any:
    try:
        return getter(thing)
    except Exception as error:
        return error


def mirror_facts(sample: Any, ours: type) -> Mirror:
    """By an attribute's name, or by the course's getter that returns it."""
    kind = type(sample)
    sources = {name: FACT_NAMES.get(name.rpartition("__")[2].strip("_")) for name in vars(sample)}
    for name, source in FACT_GETTERS.items():
        getter = _own_getter(kind, ours, name)
        used = getter.__code__.co_names if getter else ()
        if not getter or (used and COURSE_ATTRIBUTES.issuperset(used)):
            continue
        bare, mark = object.__new__(kind), object()
        vars(bare).update(dict.fromkeys(used, mark))
        if len(used) == 1 and _answer(getter, bare) is mark:
            sources[used[0]] = source
        else:
            setattr(kind, name, getattr(ours, name))

    def reading(source: str) -> Reading:
        return lambda fields: fields.get(source, getattr(ours, source, None))

    return {name: reading(source) for name, source in sources.items()
            if source and name != source
            and (hasattr(ours, source) or source in getattr(ours, "__annotations__", ()))}


def replace_untrue_getters(sample: Any, ours: type) -> None:
    for name in POSITION_GETTERS:
        getter = _own_getter(type(sample), ours, name)
        if getter and _answer(getter, sample) != getattr(ours, name)(sample):
            setattr(type(sample), name, getattr(ours, name))


def apply_mirror(mirror: Mirror, thing: Any) -> None:
    fields = vars(thing)
    for name, reading in mirror.items():
        fields[name] = reading(fields)
