"""AcWing 893: take from one of several piles an amount from a given set."""

from grundy import *

TAKES = (2, 5)


def moves(n: int) -> list[int]:
    return [n - take for take in TAKES if take <= n]


def main() -> None:
    constants(TAKES=read_list(read(1, 100), 1, 10**4, distinct=True))
    piles = read_list(read(1, 100), 1, 10**4)
    print("Yes" if wins(split(*piles)) else "No")
