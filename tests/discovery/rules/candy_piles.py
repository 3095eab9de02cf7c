"""Eat the largest pile, or one candy from every pile; whoever eats the last loses (AtCoder AGC002 E)."""


def valid(*piles):
    return min(piles) >= 1


def moves(*piles):
    for after in (sorted(piles)[:-1], [pile - 1 for pile in piles if pile > 1]):
        if after:
            yield tuple(sorted(after))
