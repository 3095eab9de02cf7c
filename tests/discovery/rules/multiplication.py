"""Multiply p, at first 1, by 2 to 9; whoever reaches n wins (HDU 1517)."""


def valid(n):
    return n >= 2


def start(n):
    return n, 1


def moves(n, p):
    if p < n:
        for k in range(2, 10):
            yield n, p * k
