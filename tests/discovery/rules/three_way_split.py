"""Take any number, or split a pile in three (HDU 5795)."""


def moves(n):
    yield from range(n)
    for a in range(1, n // 3 + 1):
        for b in range(a, (n - a) // 2 + 1):
            yield split(a, b, n - a - b)
