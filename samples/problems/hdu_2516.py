"""HDU 2516: take at most twice the last take, and at first not the whole pile."""

from grundy import *


def start(n: int) -> tuple[int, int]:
    return n, n - 1


def moves(n: int, most: int) -> list[tuple[int, int]]:
    return [(n - take, min(2 * take, n - take)) for take in range(1, most + 1)]


def main() -> None:
    while more(until="0"):
        print("First win" if wins(read(2, 2**31 - 1)) else "Second win")
