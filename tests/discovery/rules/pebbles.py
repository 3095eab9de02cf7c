"""Take exactly K from each of one or more piles (AtCoder ARC143 C, with both players alike)."""

from itertools import product

K = 2


def moves(*piles):
    for takes in product((0, K), repeat=len(piles)):
        if any(takes) and all(take <= pile for take, pile in zip(takes, piles)):
            yield tuple(pile - take for take, pile in zip(takes, piles))
