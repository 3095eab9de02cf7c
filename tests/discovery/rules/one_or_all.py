"""Take any number from one of three piles, or the same from all three (Codeforces 282D)."""


def moves(a, b, c):
    for k in range(1, max(a, b, c) + 1):
        for to in ((a - k, b, c), (a, b - k, c), (a, b, c - k), (a - k, b - k, c - k)):
            if min(to) >= 0:
                yield to
