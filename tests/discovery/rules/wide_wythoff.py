"""Take from one pile, or from both in amounts that differ by at most K (HDU 6869)."""

K = 1


def moves(a, b):
    for x in range(1, a + 1):
        yield a - x, b
        for y in range(max(1, x - K), min(b, x + K) + 1):
            yield a - x, b - y
    for y in range(1, b + 1):
        yield a, b - y
