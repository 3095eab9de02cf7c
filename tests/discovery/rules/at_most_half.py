"""Take at most half of the pile (UVa 1482)."""


def moves(n):
    for k in range(1, n // 2 + 1):
        yield n - k
