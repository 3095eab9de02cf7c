"""HDU 1848: take a Fibonacci number from one of three piles."""

from grundy import *


def moves(n: int) -> list[int]:
    left, take, after = [], 1, 2
    while take <= n:
        left.append(n - take)
        take, after = after, take + after
    return left


def main() -> None:
    while more(until="0 0 0"):
        print("Fibo" if wins(split(*read_list(3, 1, 1000))) else "Nacci")
