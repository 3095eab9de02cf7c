"""Take from a largest pile only (Greedy Nim, of Albert and Nowakowski)."""


def valid(*piles):
    return all(piles)


def moves(*piles):
    rest = sorted(piles)
    for left in range(rest.pop() if rest else 0):
        yield tuple(sorted(rest + [left]))
