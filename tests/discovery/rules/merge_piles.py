"""Take one stone, or merge two piles (BZOJ 3895)."""


def valid(*piles):
    return min(piles) >= 1


def moves(*piles):
    for i, pile in enumerate(piles):
        others = piles[:i] + piles[i + 1 :]
        yield tuple(sorted(others + ((pile - 1,) if pile > 1 else ())))
        for j in range(i):
            yield tuple(sorted(others[:j] + others[j + 1 :] + (pile + piles[j],)))
