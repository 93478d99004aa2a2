"""Whole sheep projects, in the ways that first-year students write them."""
import textwrap

from programs import write

# The same thinking for every project. A project says how it finds each fact.
THINKING = """
class Sauehjerne:
    def __init__(self, sau, spillbrett):
        self._sau, self._brett = sau, spillbrett

    def velg_retning(self):
        sau, brett = self._sau, self._brett
        (x, y), ulv, gress, steiner = {sheep}, {wolf}, {grass}, {stones}
        print(int(x), int(y), [int(n) for n in ulv], len(gress), len(steiner), {score})
        def pris(steg):
            til = (x + steg[1], y + steg[2])
            if til in steiner or not (0 <= til[0] < 18 and 0 <= til[1] < 14):
                return 1000
            avstand = lambda rute: abs(rute[0] - til[0]) + abs(rute[1] - til[1])
            return 10 * max(0, 4 - avstand(ulv)) + min(map(avstand, gress), default=0)
        return min([("opp", 0, -1), ("ned", 0, 1), ("venstre", -1, 0), ("hoeyre", 1, 0)],
                   key=pris)[0]
"""
PLAIN_BRAIN = THINKING.format(
    sheep="(sau.rute_venstre(), sau.rute_topp())", score="sau.score()",
    wolf="(brett.ulv().hent_posisjon_venstre() // 50, brett.ulv().hent_posisjon_topp() // 50)",
    grass="[(g.rute_venstre(), g.rute_topp()) for g in brett.gress() if not g.er_spist()]",
    stones="[(s.rute_venstre(), s.rute_topp()) for s in brett.steiner()]")

AS_THE_COURSE_TAUGHT = {
    "sauehjerne.py": THINKING.format(
        sheep="sau.min_rute()", wolf="brett.finn_ulven().hvor()", grass="brett.uspist_gress()",
        stones="brett.steinruter()", score="sau.hent_poeng()"),
    "gress.py": """
        class Gress:
            def __init__(self, bilde, posisjon_venstre, posisjon_topp):
                self._posisjon_venstre, self._posisjon_topp = posisjon_venstre, posisjon_topp
                self._er_spist = False
                self._verdi = 1
                self._rute = (posisjon_venstre // 50, posisjon_topp // 50)
            def blir_spist(self):
                self._er_spist, self._verdi = True, 0
            def verdi(self):
                return self._verdi
        """,
    "stein.py": """
        class Stein:
            def __init__(self, posisjon_venstre, posisjon_topp, bilde):
                self._posisjon_venstre, self._posisjon_topp = posisjon_venstre, posisjon_topp
            def rute_venstre(self):
                return self._posisjon_venstre // 50
        """,
    "sau.py": """
        from sauehjerne import Sauehjerne
        class Sau:
            def __init__(self, bilde, posisjon_venstre, posisjon_topp, spillbrett):
                self._rute_venstre, self._rute_topp = posisjon_venstre // 50, posisjon_topp // 50
                self._score = 0
                self._sauehjerne = Sauehjerne(self, spillbrett)
            def min_rute(self):
                return self._rute_venstre, self._rute_topp
            def hent_poeng(self):
                return self._score
            def beveg(self):
                self._retning = self._sauehjerne.velg_retning()
        """,
    "ulv.py": """
        import numpy as np
        class Ulv:
            def __init__(self, bilde, x, y, brett):
                self._sted = np.array([x, y])
            def hvor(self):
                return self._sted // 50
            def velg_retning(self):
                return "opp"
        """,
    "spillbrett.py": """
        import pgzrun
        from gress import Gress
        from stein import Stein
        from sau import Sau
        from ulv import Ulv
        class Spillbrett:
            def __init__(self, antall_runder=3000):
                self._sauer, self._gress, self._steiner, self._steinruter = [], [], [], []
                self._ulv = None
            def legg_til_objekter_fra_fil(self, filnavn):
                for linje in open(filnavn):
                    hva, x, y = linje.split()
                    x, y = int(x), int(y)
                    if hva == "gress":
                        self._gress.append(Gress("gress", x, y))
                    elif hva == "stein":
                        self._steiner.append(Stein(x, y, "stein"))
                        self._steinruter.append((self._steiner[-1].rute_venstre(), y // 50))
                    elif hva == "sau":
                        self._sauer.append(Sau("sau", x, y, self))
                    else:
                        self._ulv = Ulv("ulv", x, y, self)
            def finn_ulven(self):
                return self._ulv
            def uspist_gress(self):
                return [gress._rute for gress in self._gress if gress.verdi() > 0]
            def steinruter(self):
                return self._steinruter
        """,
    "hovedprogram.py": """
        import pgzrun, sys
        from spillbrett import Spillbrett
        brett = Spillbrett()
        brett.legg_til_objekter_fra_fil(sys.argv[1])
        pgzrun.go()
        """,
}

WITH_NAMES_OF_ITS_OWN = {
    "Konkurranse.py": "# blåbær\n" + THINKING.format(
        sheep="(sau.x / 50, sau.y / 50)",
        wolf="[n // 50 for n in brett.hent_ulv()[0].bilde.topleft]",
        grass="[g.får_rute() for g in brett.hent_gress()]", stones="brett.hent_steiner()",
        score="sau.poengsum()"),
    "sauehjerne.py": "class Sauehjerne:\n    def velg_retning(self):\n        return ''\n",
    "ting.py": """
        class Ting:
            def __init__(self, x, y):
                self.x, self.y = x, y
            def får_rute(self):
                return self.x // 50, self.y // 50
        class Gress(Ting):
            pass
        class Stein(Ting):
            pass
        """,
    "sau.py": """
        # from sauehjerne import Sauehjerne
        from Konkurranse import Sauehjerne
        from ting import Ting
        class Sau(Ting):
            def __init__(self, x, y, brett):
                super().__init__(x, y)
                self.__antall = 0
                self.hjerne = Sauehjerne(self, brett)
            def score(self):
                return self.__antall
            def poengsum(self):
                return self.__antall
        """,
    "ulv.py": """
        from pgzero.actor import Actor
        class Ulv:
            def __init__(self, x, y):
                self.bilde = Actor("ulv", topleft=(x, y))
        """,
    "Spillbrett.py": """
        import pygame, matplotlib_som_mangler
        from ting import *
        from sau import Sau
        from ulv import Ulv
        class Spillbrett:
            def __init__(self):
                self.mat, self.hindre, self.fiender = [], [], []
            def opprett_gress(self, x, y):
                self.mat.append(Gress(x, y))
            def opprett_stein(self, x, y):
                self.hindre.append(Stein(x, y).får_rute())
            def opprett_ulv(self, x, y):
                self.fiender.append(Ulv(x, y))
            def hent_gress(self):
                return self.mat
            def hent_steiner(self):
                return self.hindre
            def hent_ulv(self):
                return self.fiender
            def oppdater(self):
                for gress in self.mat:
                    if har_kollidert(gress, self.sau):
                        self.mat.remove(gress)
        def spill():
            brett = Spillbrett()
            while True:
                brett.oppdater()
        bane = int(input("Hvilken bane? "))
        while input("Klar? ") != "ja":
            pass
        spill()
        while True:
            pygame.event.get()
        """,
}

ALL_IN_ONE_FILE = {"oblig8.py": "import pgzrun, sys\n" + THINKING.format(
    sheep="sau.rute", wolf="(brett.ulven.left // 50, brett.ulven.top // 50)",
    grass="[g.rute for g in brett.gressliste if not g.spist]",
    stones="[s.rute for s in brett._stein]", score="sau.poeng") + textwrap.dedent("""
        class Gress:
            def __init__(self, venstre, topp):
                self.rute, self.spist = (venstre // 50, topp // 50), False
        class Stein(Gress):
            pass
        class Sau:
            def __init__(self, venstre, topp, brett):
                self.rute, self.poeng = [venstre // 50, topp // 50], 0
                self._hjerne = Sauehjerne(self, brett)
        class Ulv(Actor):
            def __init__(self, pos):
                super().__init__("ulv", pos, anchor=("left", "top"))
        class Spillbrett:
            def __init__(self):
                self.gressliste, self._stein, self.ulven = [], [], None
        brett = Spillbrett()
        brett.les(sys.argv[1])
        pgzrun.go()
        """)}


def write_project(folder, files, encoding="utf-8", line_end="\n"):
    for name, text in files.items():
        path = write(folder / name, text)
        path.write_bytes(path.read_text("utf-8").replace("\n", line_end).encode(encoding))
    return folder
