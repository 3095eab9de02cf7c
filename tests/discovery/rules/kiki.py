"""Move a coin one square left, down or both, towards (1, 1) (HDU 2147)."""


def valid(n, m):
    return n >= 1 and m >= 1


def moves(n, m):
    return [(n - a, m - b) for a, b in ((0, 1), (1, 0), (1, 1)) if n > a and m > b]
