"""HDU 1846, Brave Game: take from 1 to m stones."""

from grundy import *

M = 3


def moves(n: int) -> range:
    return range(max(n - M, 0), n)


def main() -> None:
    for _ in range(read(1, 100)):
        n = read(1, 1000, end=" ")
        constants(M=read(1, 1000))
        print("first" if wins(n) else "second")
