"""Subtract a multiple of the smaller number from the larger; whoever reaches 0 wins (HDU 1525)."""


def valid(a, b):
    return a >= 1 and b >= 1


def moves(a, b):
    a, b = min(a, b), max(a, b)
    if a > 0:
        for left in range(b - a, -1, -a):
            yield a, left
