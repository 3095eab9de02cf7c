"""A grid with exactly one start."""

GRID = ["S."]


def moves(y, x):
    for v, u in ((y + 1, x), (y, x + 1)):
        if v < len(GRID) and u < len(GRID[0]) and GRID[v][u] != "#":
            yield v, u


def main():
    n = read(1, 200, end=" ")
    m = read(1, 200)
    grid = [read_word(".#S", m) for _ in range(n)]
    cells = "".join(grid)
    assert cells.count("S") == 1
    constants(GRID=grid)
    print("First" if wins(*divmod(cells.index("S"), m)) else "Second")
