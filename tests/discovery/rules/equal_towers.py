"""Break a tower into several of equal height (HackerRank, Tower Breakers, Again)."""

from grundy import divisors, split


def valid(n):
    return n >= 1


def moves(n):
    for count in divisors(n)[1:]:
        # Equal towers cancel in pairs.
        yield n // count if count % 2 else split()
