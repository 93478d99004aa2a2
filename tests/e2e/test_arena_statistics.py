"""The standings' figures, against the same figures computed here from the games in the report."""
import csv
import json
import math
import re
from collections import defaultdict
from statistics import NormalDist, mean, variance

import pytest

from arena_tools import arena, program, standings, write

CEILINGS = {"meadow": 46, "clover": 206, "rings": 101}
MAPS = [word for name in CEILINGS for word in ("--maps", name)]


def games_of(out):
    """Each game's map and deal, and for each seat its entrant's name, rank and score."""
    names = list(standings(out))
    rows = re.findall(r'^\[\d+,"[^"]*",(-?\d+),(\d+),\[(.*)\]\],$',
                      (out / "report.html").read_text(), re.MULTILINE)
    return [(int(map), int(deal), [(names[int(place)], int(rank), float(score))
                                   for place, rank, score
                                   in re.findall(r"\[(\d+),(\d+),([\d.]+)", seats)])
            for map, deal, seats in rows]


def student_chance(t, freedom):
    """That Student's t is further from 0 than this, by integrating its density."""
    scale = math.exp(math.lgamma((freedom + 1) / 2) - math.lgamma(freedom / 2))
    steps, end = 2000, math.atan(abs(t) / math.sqrt(freedom))
    area = sum(math.cos((step + 0.5) * end / steps) ** (freedom - 1) for step in range(steps))
    return 1 - 2 * scale / math.sqrt(math.pi) * area * end / steps


def bounded_interval(maps, ceilings):
    count, centre = sum(map(len, maps)), mean(map(mean, maps))
    part = 0.4 / (count + 0.4)

    def end(bounds, side):
        gaps = [bound - mean(scores) for bound, scores in zip(bounds, maps)]
        spread = sum((1 - part) * (variance(scores) + part * gap ** 2) / len(scores)
                     for gap, scores in zip(gaps, maps))
        return (centre + part * mean(gaps)
                + side * NormalDist().inv_cdf(0.975) * math.sqrt(spread) / len(maps))
    return max(end([0] * len(maps), -1), 0), min(end(ceilings, 1), mean(ceilings))


def is_shown_better(own, theirs):
    leads = [[a - b for a, b in zip(*pair)] for pair in zip(own, theirs)]
    every = sum(leads, [])
    if min(every) >= 0 and sum(lead > 0 for lead in every) >= 6:
        return True
    parts = [variance(map) / len(map) for map in leads]
    if sum(parts) == 0:
        return mean(every) > 0
    freedom = sum(parts) ** 2 / sum(part ** 2 / (len(map) - 1) for part, map in zip(parts, leads))
    t = sum(map(mean, leads)) / math.sqrt(sum(parts))
    return t > 0 and student_chance(t, int(freedom + 1e-9)) < 0.05


def level_ranges(rows, is_better):
    """Starts from who cannot be told apart, and widens until nothing changes."""
    ranks = [row["rank"] for row in rows]
    level = {(a, b) for a in range(len(rows)) for b in range(a, len(rows))
             if ranks[a] == ranks[b] or not is_better(rows[a]["name"], rows[b]["name"])}
    while True:
        level |= {(b, a) for a, b in level}
        ranges = [[pick(ranks[b] for a, b in level if a == place) for pick in (min, max)]
                  for place in range(len(rows))]
        covered = {(a, b) for a, (best, worst) in enumerate(ranges) for b in range(len(rows))
                   if best <= ranks[b] <= worst}
        if covered == level:
            return [None if sum(a == place for a, _ in level) == 1 else span
                    for place, span in enumerate(ranges)]
        level = covered


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_shares_intervals_and_level_places(tmp_path, seed):
    done = arena("run", "sheep", "voter", "grazer", "casual", "random", "grazer", *MAPS, "--set",
                 f"ticks={30 * seed}", "--seed", seed, "--out", tmp_path)
    scores = defaultdict(lambda: [[None] * 10 for _ in CEILINGS])
    for map, deal, ((name, _, score),) in games_of(tmp_path):
        scores[name][map][deal] = score
    shares = {name: [[score / ceiling for score in map]
                     for map, ceiling in zip(maps, CEILINGS.values())]
              for name, maps in scores.items()}
    rows = list(standings(tmp_path).values())
    for row in rows:
        own = scores[row["name"]]
        assert row["games"] == 30
        assert row["by_map"] == pytest.approx(dict(zip(CEILINGS, (mean(map) for map in own))))
        assert row["share"] == pytest.approx(mean(sum(shares[row["name"]], [])))
        assert (row["low"], row["high"]) == pytest.approx(
            bounded_interval(own, list(CEILINGS.values())), abs=1e-4)
        assert (row["share_low"], row["share_high"]) == pytest.approx(
            bounded_interval(shares[row["name"]], [1] * 3), abs=1e-4)
        assert f"{row['share']:.1%}" in done.stdout
    assert rows == sorted(rows, key=lambda row: -row["share"])
    assert [row["level_with"] for row in rows] == level_ranges(
        rows, lambda one, other: is_shown_better(shares[one], shares[other]))
    with open(tmp_path / "standings.csv", newline="") as file:
        for line, row in zip(csv.DictReader(file), rows, strict=True):
            assert all(float(line[key]) == row[key] for key in ("share", "share_low", "share_high"))


def test_a_map_with_most_of_the_grass_does_not_decide(tmp_path):
    write(tmp_path / "maps" / "rich.txt", "S" + "*" * 29 + "\n" + "." * 30 + "\n")
    for name in "ab":
        write(tmp_path / "maps" / f"{name}.txt", "SX*\n*X*\n" + "*X*\n" * 11)
    bots = [program(tmp_path / f"{move}.py", answer=f'"{move}"') for move in ("right", "down")]
    command = "run", "sheep", *bots, "--no-sandbox", "--out", tmp_path / "out"
    arena(*command, "--maps", tmp_path / "maps", "--games", 1, "--set", "ticks=30")
    rows = standings(tmp_path / "out")
    assert list(rows) == ["down", "right"]
    assert rows["down"]["share"] == pytest.approx((1 + 1 + 10 / 39) / 3)  # walled grass is no part
    arena(*command, "--rank-by", "score")
    assert list(standings(tmp_path / "out")) == ["right", "down"]


@pytest.mark.parametrize("deals", [1, 2])
def test_too_few_deals_are_called_so(tmp_path, deals):
    done = arena("run", "sheep", "casual", "grazer", "random", "--games", deals, "--seed", 1,
                 "--out", tmp_path)
    rows = list(standings(tmp_path).values())
    assert "too few to tell" in done.stdout
    assert json.loads((tmp_path / "standings.json").read_text())["too_few_deals"]
    assert all(row["level_with"] == [1, rows[-1]["rank"]] for row in rows)


def test_elo_is_the_likeliest_rating(tmp_path):
    arena("run", "rps", *["sequential"] * 4, "historian:2", "random", "--set", "rounds=30",
          "--games", 4, "--seed", 1, "--out", tmp_path)
    rows, wins, meetings = standings(tmp_path), defaultdict(float), defaultdict(list)
    for _, _, seats in games_of(tmp_path):
        for (name, rank, _), (rival, their_rank, _) in seats, seats[::-1]:
            wins[name] += (rank < their_rank) + (rank == their_rank) / 2
            meetings[name].append(rival)
    strengths = dict.fromkeys(rows, 1.0)
    for _ in range(3000):  # Zermelo's iteration, with everyone's tie against strength 1
        strengths = {name: (wins[name] + 0.5) / (1 / (own + 1) + sum(
            1 / (own + strengths[rival]) for rival in meetings[name]))
            for name, own in strengths.items()}
    ratings = {name: 400 * math.log10(strength) for name, strength in strengths.items()}
    for name, row in rows.items():
        assert row["elo"] == pytest.approx(1500 + ratings[name] - mean(ratings.values()), abs=0.06)
        assert row["share"] is None and row["by_map"] == {}


def test_level_places_where_each_pairing_has_its_own_deals(tmp_path):
    arena("run", "pigtail", "counter", "counter", "random", "draw", "--games", 20, "--seed", 1,
          "--out", tmp_path)
    scores = defaultdict(lambda: [0] * 10)
    for _, deal, seats in games_of(tmp_path):
        for (name, _, score), (rival, _, _) in seats, seats[::-1]:
            scores[name, rival][deal] += score / 2

    def is_better(one, other):
        parts = [[variance(deals) / 10 for (name, _), deals in scores.items() if name == own]
                 for own in (one, other)]
        spread = sum(sum(parts, [])) + 2 * variance(scores[one, other]) / 10
        freedom = min(9 * sum(own) ** 2 / sum(part ** 2 for part in own) if any(own) else 29
                      for own in parts)
        t = 3 * (rows[one]["score"] - rows[other]["score"]) / math.sqrt(spread)
        return student_chance(t, int(freedom + 1e-9)) < 0.05
    rows = standings(tmp_path)
    ranges = level_ranges(list(rows.values()), is_better)
    assert [row["level_with"] for row in rows.values()] == ranges
    assert ranges[0] and not ranges[-1]


@pytest.mark.parametrize("game, bot, measure, cause", [
    ("sheep", "voter", "luck", "share or score"), ("reverse", "greedy", "share", "does not apply")])
def test_a_ranking_that_does_not_exist_is_refused(tmp_path, game, bot, measure, cause):
    refused = arena("run", game, bot, "--rank-by", measure, "--out", tmp_path, status=2)
    assert cause in refused.stderr
