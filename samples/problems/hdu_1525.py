"""HDU 1525 and POJ 2348, Euclid's Game: subtract a multiple of the smaller number. Whoever makes a 0 wins."""

from grundy import *


def moves(a: int, b: int) -> list[tuple[int, int]]:
    smaller, larger = min(a, b), max(a, b)
    if smaller == 0:
        return []
    return [(left, smaller) for left in range(larger - smaller, -1, -smaller)]


def main() -> None:
    while more(until="0 0"):
        a, b = read_list(2, 1, 2**31 - 1)
        print("Stan wins" if wins(a, b) else "Ollie wins")
