"""Turn up to three coins, of which the rightmost shows heads (HDU 3537)."""


def moves(n):
    yield split()
    for a in range(n):
        yield a
        for b in range(a):
            yield split(a, b)
