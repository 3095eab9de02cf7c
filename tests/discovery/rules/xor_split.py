"""Replace a pile n by the piles k and n XOR k, both smaller (HDU 4388)."""

from grundy import split


def valid(n):
    return n >= 1


def moves(n):
    return [split(k, n ^ k) for k in range(1, n) if n ^ k < n]
