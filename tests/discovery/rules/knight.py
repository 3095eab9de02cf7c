"""Move a knight towards the corner of the board (HackerRank, A Chessboard Game)."""


def valid(x, y):
    return x >= 1 and y >= 1


def moves(x, y):
    for dx, dy in ((-2, 1), (-2, -1), (1, -2), (-1, -2)):
        if x + dx >= 1 and y + dy >= 1:
            yield x + dx, y + dy
