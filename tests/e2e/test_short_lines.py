"""A course brain is told only what changes, and must know all that whole views would tell."""
import pytest

from arena_tools import arena, log_of, program, write

WALK = '"RRRRDLLLLU.DU"[{} % 13]'
BRAIN = f"""
    def cell(thing):
        return thing.rute_venstre(), thing.rute_topp()

    class Sauehjerne:
        def __init__(self, sau, spillbrett):
            self.sau, self.brett = sau, spillbrett

        def velg_retning(self):
            brett = self.brett
            print(cell(self.sau), self.sau.score(), cell(brett.ulv()), len(brett.steiner()),
                  sorted(cell(tuft) for tuft in brett.gress() if not tuft.er_spist()))
            self.sau._rute_venstre = -1  # which the next tick must put right
            step = {WALK.format("brett.runde() // 10")}
            return dict(R="hoeyre", L="venstre", U="opp", D="ned").get(step, "")
    """
PROGRAM = """
    view, cell = question["view"], lambda thing: (thing["x"], thing["y"])
    print(cell(view["sheep"][0]), view["sheep"][0]["score"], cell(view["wolves"][0]),
          len(view["stones"]), sorted(map(cell, view["grass"])), file=sys.stderr)"""
ANSWER = ('dict(R="right", L="left", U="up", D="down").get('
          + WALK.format('(question["turn"] - 1)') + ', "stay")')


@pytest.mark.parametrize("tufts", ["S****.\n******\n**....\n", "S**...\n.*....\n......\n"])
@pytest.mark.parametrize("settings", [(), ("--set", "regrow=5")])
def test_a_course_brain_sees_what_a_program_sees(tmp_path, tufts, settings):
    field = tufts + "######\n.....W\n"
    write(tmp_path / "entries" / "brain.py", BRAIN)
    program(tmp_path / "entries" / "whole.py", PROGRAM, ANSWER)
    out = tmp_path / "out"
    arena("run", "sheep", tmp_path / "entries", "--maps", write(tmp_path / "field.txt", field),
          "--games", 1, "--set", "ticks=40", *settings, "--out", out)
    brain, whole = ([line for line in log_of(out, name).splitlines() if "Warning" not in line]
                    for name in ("brain", "whole"))
    assert len(whole) == 40 and brain == whole
