"""Break a piece of chocolate in two along a groove."""


def valid(a, b):
    return a >= 1 and b >= 1


def moves(a, b):
    for x in range(1, a // 2 + 1):
        yield split((x, b), (a - x, b))
    for y in range(1, b // 2 + 1):
        yield split((a, y), (a, b - y))
