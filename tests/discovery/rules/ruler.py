"""Turn a run of coins whose last goes from heads to tails (the Ruler game of Winning Ways)."""

from grundy import split


def moves(n):
    for first in range(1, n + 1):
        yield split(*range(first, n))
