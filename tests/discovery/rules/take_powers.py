"""Take a power of K (HDU 1847 has K = 2)."""

K = 2


def moves(n):
    power = 1
    while power <= n:
        yield n - power
        power *= K
