"""Take one cow, or replace a pile of 2x by K piles of x (Codeforces 603C)."""

K = 1


def moves(n):
    if n > 0:
        yield n - 1
        if n % 2 == 0:
            yield split(*[n // 2] * K)
