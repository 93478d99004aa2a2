"""Pictures of sheep maps drawn from a seed, so that a bot is measured on maps that it never saw."""
import random

Grid = list[list[str]]


def scattered_stones(dice: random.Random, width: int, height: int) -> Grid:
    share = dice.uniform(0.05, 0.25)
    return [["X" if dice.random() < share else "." for _ in range(width)] for _ in range(height)]


def walls(dice: random.Random, width: int, height: int) -> Grid:
    """Straight walls that may meet, which makes pens and dead ends."""
    grid = [["."] * width for _ in range(height)]
    for _ in range(width * height // 25):
        x, y = dice.randrange(width), dice.randrange(height)
        across, down = dice.choice([(1, 0), (0, 1)])
        for step in range(dice.randint(2, 7)):
            grid[min(y + step * down, height - 1)][min(x + step * across, width - 1)] = "X"
    return grid


def maze(dice: random.Random, width: int, height: int) -> Grid:
    """Corridors between a lattice of stones, with loops."""
    return [["X" if x % 2 + y % 2 == 2 or (x % 2 + y % 2 == 1 and dice.random() < 0.3) else "."
             for x in range(width)] for y in range(height)]


STYLES = [scattered_stones, walls, maze]


def region(grid: Grid, start: tuple[int, int]) -> list[tuple[int, int]]:
    """The cells that can be reached from the start, nearest first."""
    cells, seen = [start], {start}
    for x, y in cells:
        for near in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
            if (near not in seen and 0 <= near[0] < len(grid[0]) and 0 <= near[1] < len(grid)
                    and grid[near[1]][near[0]] != "X"):
                seen.add(near)
                cells.append(near)
    return cells


def picture(seed: int, width: int, height: int, wolves: int, sheep: int = 1) -> str:
    """All its grass can be reached, and the wolves start far from the first sheep."""
    dice = random.Random(seed)
    cells: list[tuple[int, int]] = []
    while len(cells) < width * height / 2:
        grid = STYLES[seed % len(STYLES)](dice, width, height)
        cells = region(grid, (dice.randrange(width), dice.randrange(height)))
    near, far = cells[1:len(cells) // 2], cells[len(cells) // 2:]
    share = dice.choice([0.08, 0.15, 0.3, 0.6])
    for symbol, places in (("*", dice.sample(cells[1:], round(share * len(cells)))),
                           ("W", dice.sample(far, wolves)),
                           ("S", cells[:1] + dice.sample(near, sheep - 1))):
        for x, y in places:
            grid[y][x] = symbol
    return "".join("".join(row) + "\n" for row in grid)
