"""Jump a knight towards the corner of the board."""

JUMPS = ((-2, 1), (-2, -1), (-1, -2), (1, -2))


def moves(x, y):
    for dx, dy in JUMPS:
        if x + dx >= 0 and y + dy >= 0:
            yield x + dx, y + dy
