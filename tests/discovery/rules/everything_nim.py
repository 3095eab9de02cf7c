"""Take the same number from every pile that is not empty (Codeforces 1965A)."""


def valid(*piles):
    return min(piles) >= 1


def moves(*piles):
    if piles:
        for k in range(1, min(piles) + 1):
            yield tuple(pile - k for pile in piles if pile > k)
