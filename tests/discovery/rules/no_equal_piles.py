"""Take one stone, and leave no two piles equal (Codeforces 1190B, for piles that start distinct)."""


def valid(*piles):
    return len(set(piles)) == len(piles)


def moves(*piles):
    for i, pile in enumerate(piles):
        if pile > 0 and pile - 1 not in piles:
            yield piles[:i] + (pile - 1,) + piles[i + 1 :]
