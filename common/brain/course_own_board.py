"""Builds the board from a student's own classes, the way that their game would."""
from __future__ import annotations

import io
import re
import sys
import types

from course_board import CELL_PIXELS, COURSE_CLASSES, UPDATES_IN_A_TICK, Spillbrett
from course_graphics import Blank, GameStarted
from course_import import describe_briefly
from course_mirror import COURSE_ATTRIBUTES, PROBE_CELL, apply_mirror, mirror_facts
from course_mirror import mirror_position, replace_untrue_getters
from course_state import VIEW_LISTS, BoardState, place_thing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, Dict, List, Optional, Tuple
    from course_import import Importer
    from course_mirror import Mirror
    from course_state import Json

MAP_FILE = "testbane.txt"
# What a parameter wants, by its name. The first that fits counts.
PARAMETERS = (("picture", "bilde|image|img|sprite|^navn$|^name$"), ("board", "brett|board|^spill"),
              ("file", "fil|bane"), ("updates", "runde"), ("blank", "hjerne|skjerm|screen"),
              ("other", "fart|speed"), ("x", "venstre|left|kol|(^|_|pos)x|x$"),
              ("y", "top|rad|(^|_|pos)y|y$"), ("point", "pos|koord|rute"))
NOT_THE_THINGS = "pos|koord|rute|(?<!u)spist|ind|bes|n(ae|æ)r|hjerne|bilde|vei|avstand|m(aa|å)l"
ENGLISH_NAMES = {"sheep": "sheep", "wolves": "wolf|wolves", "grass": "grass", "stones": "stone"}


def _parameters(function: Any) -> Tuple[Tuple[str, ...], int]:
    """Their names after `self`, and how many are required."""
    code = getattr(function, "__code__", None)
    names = code.co_varnames[1:code.co_argcount] if code else ()
    return names, len(names) - len(getattr(function, "__defaults__", None) or ())


class OwnBoard:
    def __init__(self, importer: Importer, view: Json) -> None:
        self.importer, self.view = importer, view
        self.modules = [*importer.loaded.values(), *importer.course_modules]
        self.made: Optional[List[Any]] = []  # None once the board is built
        self.kinds = {ours: self._combine(ours) for ours in COURSE_CLASSES.values()}
        self.board: Any = object.__new__(self.kinds[Spillbrett])

    def _combine(self, ours: type) -> type:
        """A class with the student's members and, where they have none, ours."""
        by_name = sorted(self.modules, key=lambda each: each.__name__.lower() not in COURSE_CLASSES)
        found = [value for module in by_name for value in vars(module).values()
                 if isinstance(value, type) and value.__name__.lower() == ours.__name__.lower()]
        theirs: Any = next((kind for kind in found if kind.__module__ != ours.__module__), None)
        construct = (theirs if theirs and theirs.__init__ is not object.__init__ else ours).__init__

        def initialise(thing: Any, *arguments: Any, **named: Any) -> None:
            if self.made is None:
                construct(thing, *arguments, **named)
            else:
                self.made.append(thing)
                self._attempt(construct, thing, *arguments, **named)

        kind = type(ours.__name__, (theirs, ours) if theirs else (ours,),
                    {"__init__": initialise, "_parlor_construct": construct})
        for module in self.modules:
            vars(module).update({name: kind for name, value in vars(module).items()
                                 if value is ours or (theirs and value is theirs)})
        return kind

    def _attempt(self, function: Any, /, *arguments: Any, **named: Any) -> None:
        try:
            function(*arguments, **named)
        except (Exception, SystemExit, GameStarted) as error:
            self.importer.warn("The board was built in part, as its own code failed: "
                               + describe_briefly(error, self.importer.project))

    def _arguments(self, function: Any, ours: type, x: int, y: int) -> Dict[str, Any]:
        names, required = _parameters(function)
        wants = [next((want for want, pattern in PARAMETERS if re.search(pattern, name.lower())),
                      "") for name in names]
        for missing in ("x", "y"):
            if ours is not Spillbrett and "" in wants and not {missing, "point"} & set(wants):
                wants[wants.index("")] = missing
        arguments = {}
        for number, (name, want) in enumerate(zip(names, wants)):
            scale = 1 if re.search("rute|kol|rad", name) else CELL_PIXELS
            values = {"board": self.board, "x": x * scale, "y": y * scale, "file": MAP_FILE,
                      "point": (x * scale, y * scale), "picture": ours.__name__.lower(),
                      "updates": UPDATES_IN_A_TICK * self.view["ticks"], "blank": Blank()}
            if number < required or want in ("board", "x", "y", "point", "updates"):
                arguments[name] = values.get(want, 0)
        return arguments

    def _open(self, path: Any, mode: str = "r", *more: Any, **named: Any) -> Any:
        """Whichever map their board reads, it finds this game's."""
        if mode not in ("r", "rt") or "bane" not in str(path).rpartition("/")[2].lower():
            return open(path, mode, *more, **named)
        return io.StringIO("".join(
            f"{kind.__name__.lower()} {seen['x'] * CELL_PIXELS} {seen['y'] * CELL_PIXELS}\n"
            for key, (kind, _) in VIEW_LISTS.items() for seen in self.view[key]))

    def _board_methods(self, uses: str, least: int, most: int) -> List[Any]:
        return [method for kind in type(self.board).__mro__[1:] for name, method in
                vars(kind).items() if isinstance(method, types.FunctionType) and name != "__init__"
                and uses in method.__code__.co_names and least <= _parameters(method)[1] <= most]

    def _made_of(self, ours: type) -> List[Any]:
        return [thing for thing in self.made or () if type(thing) is self.kinds[ours]]

    def _load_map(self) -> None:
        modules = [vars(module) for module in self.modules if "open" not in vars(module)]
        for names in modules:
            names["open"] = self._open
        construct = type(self.board)._parlor_construct
        self._attempt(construct, self.board, **self._arguments(construct, Spillbrett, 0, 0))
        for load in self._board_methods("open", 0, 1):
            if not self.made and "split" in load.__code__.co_names:
                self._attempt(load, self.board, *[MAP_FILE][:len(_parameters(load)[0])])
        for names in modules:
            del names["open"]

    def _construct(self, ours: type, x: int, y: int) -> Any:
        kind: Any = self.kinds[ours]
        return kind(**self._arguments(kind._parlor_construct, ours, x, y))

    def _make_things(self, key: str) -> List[Any]:
        """Those that the map did not bring, by the board's method for it or else by hand."""
        ours, course_list = VIEW_LISTS[key]
        name, cells = ours.__name__, self.view[key]

        def takes_position(method: Any) -> bool:
            return self._arguments(method, ours, 0, 0) != self._arguments(method, ours, 0, 1)

        makers = sorted((method for method in self._board_methods(name, 1, 5)
                         if takes_position(method)
                         and not re.match("_*(er_|har_|finn|hent|sjekk)", method.__name__)),
                        key=lambda method: name.lower() not in method.__name__)
        for seen in cells[len(self._made_of(ours)):] if makers else ():
            self._attempt(makers[0], self.board,
                          **self._arguments(makers[0], ours, seen["x"], seen["y"]))
        things = self._made_of(ours)[:len(cells)]
        unlisted = [self._construct(ours, seen["x"], seen["y"]) for seen in cells[len(things):]]
        for thing, seen in zip(things + unlisted, cells):
            place_thing(thing, seen["x"], seen["y"])
        self._list_things(key, unlisted)
        things += unlisted
        listed = vars(self.board).setdefault(course_list, [])
        if listed == []:
            listed += things
        return things

    def _list_things(self, key: str, things: List[Any]) -> None:
        """By the board's method that takes one, or else wherever the name says that they go."""
        name = VIEW_LISTS[key][0].__name__.lower()
        for add in self._board_methods("append", 1, 1):
            if re.match(f"_*(legg|add|sett|opprett).*{name}", add.__name__):
                for thing in things:
                    self._attempt(add, self.board, thing)
                return
        fields = vars(self.board)
        for attribute, value in fields.items():
            if things and re.search(f"{name}|{ENGLISH_NAMES[key]}", attribute.lower()) and \
                    not re.search(NOT_THE_THINGS, attribute.lower()):
                if isinstance(value, list) and not value:
                    value += things
                elif value is None and key in ("sheep", "wolves"):
                    fields[attribute] = things[0]

    def _mirror(self, key: str, things: List[Any]) -> Mirror:
        ours, mirror = VIEW_LISTS[key][0], {}
        sample = things[-1]
        if key in ("sheep", "wolves"):
            warn, self.importer.warn = self.importer.warn, lambda sentence: None
            sample = self._construct(ours, *PROBE_CELL)
            self.importer.warn = warn
            mirror = mirror_position(sample)
            apply_mirror(mirror, place_thing(sample, 3, 5))
        replace_untrue_getters(sample, ours)
        # An attribute is missing where the constructor failed before it came to it.
        return {**mirror_facts(things[0], ours),
                **{name: each for name, each in mirror.items() if name in vars(things[0])}}

    def _drop_strays(self, things: Dict[str, List[Any]]) -> None:
        """Their board may have put out things of its own, and our probes may have joined it."""
        strays = {id(thing) for thing in self.made or ()} - \
            {id(thing) for each in things.values() for thing in each}
        for value in vars(self.board).values():
            if isinstance(value, list):
                value[:] = [each for each in value if id(each) not in strays]

    def build(self, seat: int) -> BoardState:
        self._load_map()
        things = {key: self._make_things(key) for key in VIEW_LISTS}
        mirrors = {key: self._mirror(key, each) if each else {} for key, each in things.items()}
        mirrors["board"] = mirror_facts(self.board, Spillbrett)
        self._drop_strays(things)
        self.made = None
        state = BoardState(self.board, things, self.view, seat)
        fields = vars(self.board)
        state.wolf_names = [name for name, value in {"_ulv": None, **fields}.items()
                            if type(value) is self.kinds[VIEW_LISTS["wolves"][0]]
                            or (name == "_ulv" and value is None)]
        own_names = [name for name, value in fields.items()
                     if isinstance(value, type(state.own_sheep))]
        fields.update(dict.fromkeys(own_names, state.own_sheep))
        pruned = [name for name in self.importer.project.pruned_lists
                  if isinstance(fields.get(name), list) and fields[name][:1] == things["grass"][:1]]
        state.after_update.append(_keep_mirrors(
            [(mirrors["board"], self.board)]
            + [(mirrors[key], thing) for key in ("sheep", "wolves") for thing in things[key]]))
        state.after_tuft_change.append(lambda tuft: self._follow(tuft, mirrors["grass"], pruned))
        self._warn_of_stale(COURSE_ATTRIBUTES.union(*mirrors.values(), state.wolf_names, pruned))
        return state

    def _follow(self, tuft: Any, mirror: Mirror, pruned: List[str]) -> None:
        is_eaten = vars(tuft)["_er_spist"]
        if is_eaten and hasattr(tuft, "blir_spist"):
            try:
                tuft.blir_spist()
            except Exception as error:
                print("Passed over", describe_briefly(error, self.importer.project),
                      file=sys.stderr)
        apply_mirror(mirror, tuft)
        for name in pruned:
            listed = getattr(self.board, name)
            listed[:] = [each for each in listed if each is not tuft] + [tuft] * (not is_eaten)

    def _warn_of_stale(self, kept_true: Any) -> None:
        kept_true |= {"__" + name.rpartition("__")[2] for name in kept_true}
        stale = sorted(self.importer.project.engine_attributes - kept_true)
        if stale:
            self.importer.warn(f"The brain reads {', '.join(stale)}, which only its own game's "
                               "oppdater() or beveg() changes. Parlor runs neither, so the "
                               "starting value stays.")


def _keep_mirrors(pairs: List[Tuple[Mirror, Any]]) -> Callable[[], None]:
    pairs = [pair for pair in pairs if pair[0]]

    def keep() -> None:
        for mirror, thing in pairs:
            apply_mirror(mirror, thing)

    return keep
