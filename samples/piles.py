"""Take any number of stones from one pile."""


def moves(*piles):
    for place in range(len(piles)):
        for taken in range(1, piles[place] + 1):
            after = list(piles)
            after[place] -= taken
            yield tuple(after)
