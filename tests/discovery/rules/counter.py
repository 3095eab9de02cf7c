"""Halve a power of two, or else take the largest power of two away (HackerRank, Counter game)."""


def valid(n):
    return n >= 1


def moves(n):
    if n > 1:
        top = 1 << (n.bit_length() - 1)
        yield n // 2 if n == top else n - top
