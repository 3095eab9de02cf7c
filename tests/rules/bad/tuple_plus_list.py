def moves(*piles):
    yield piles[1:] + [0]
