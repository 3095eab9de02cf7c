"""Take from the piles in turn, round a circle (Codeforces 1695B)."""


def valid(*piles):
    return min(piles) >= 1


def moves(*piles):
    for left in range(piles[0]):
        yield piles[1:] + (left,)
