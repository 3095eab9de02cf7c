"""HDU 1847: take a power of two."""

from grundy import *


def moves(n: int) -> list[int]:
    return [n - (1 << power) for power in range(n.bit_length())]


def main() -> None:
    while more():
        print("Kiki" if wins(read(1, 1000)) else "Cici")
