"""Turn x, at first 1, into 2x or 2x + 1; whoever passes n loses (AtCoder ABC027 C)."""


def valid(n):
    return n >= 1


def start(n):
    return n, 1


def moves(n, x):
    return [(n, y) for y in (2 * x, 2 * x + 1) if y <= n]
