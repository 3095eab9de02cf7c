"""HDU 3404, Switch lights: Turning Corners, with a count of lights and then a row and a column for each."""

from grundy import *


def moves(x: int, y: int) -> list[object]:
    return [split((a, b), (a, y), (x, b)) for a in range(x) for b in range(y)]


def main() -> None:
    for _ in range(read(1, 100)):
        lights = [(read(0, 10**4, end=" "), read(0, 10**4)) for _ in range(read(0, 1000))]
        print("Have a try, lxhgww." if wins(split(*lights)) else "Don't waste your time.")
