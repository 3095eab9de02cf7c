"""CSES 1729, Stick Game: take an amount from a given set. Who wins each pile from 1 to n?"""

from grundy import *

TAKES = (2, 5)


def moves(n: int) -> list[int]:
    return [n - take for take in TAKES if take <= n]


def main() -> None:
    n = read(1, 10**6, end=" ")
    constants(TAKES=read_list(read(1, min(n, 100)), 1, n, distinct=True))
    print("".join("W" if wins(pile) else "L" for pile in range(1, n + 1)))
