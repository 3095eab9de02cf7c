"""HDU 3537: Mock Turtles, with places from 0. A head that is listed twice is still one head."""

from grundy import *


def moves(head: int) -> list[object]:
    pairs = [split(a, b) for b in range(head) for a in range(b)]
    return [split()] + list(range(head)) + pairs


def main() -> None:
    while more():
        heads = set(read_list(read(0, 100), 0, 10**8 - 1))
        print("No" if wins(split(*sorted(heads))) else "Yes")
