def moves(*piles):
    piles[0] -= 1
    yield piles
