"""Take from the first pile that is not empty (Codeforces 1382B)."""


def valid(*piles):
    return min(piles) >= 1


def moves(*piles):
    if piles:
        yield piles[1:]
        for left in range(1, piles[0]):
            yield (left,) + piles[1:]
