"""Break a bar along a groove, without leaving a single square."""

from grundy import split


def valid(width, height):
    return width * height >= 2


def moves(width, height):
    for a, b in ((width, height), (height, width)):
        for cut in range(1, a // 2 + 1):
            if cut * b > 1:
                yield split((cut, b), (a - cut, b))
