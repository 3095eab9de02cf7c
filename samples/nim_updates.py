"""Nim with updates: each sets pile x to y for good. After each, print Kan if the first player wins, or else Li."""

from grundy import *


def moves(n):
    for left in range(n):
        yield left


def main():
    n = read(1, 10**5, end=" ")
    q = read(1, 10**5)
    piles = read_list(n, 1, 10**9)
    for _ in range(q):
        x = read(1, n, end=" ")
        piles[x - 1] = read(1, 10**9)
        print("Kan" if wins(split(*piles)) else "Li")
