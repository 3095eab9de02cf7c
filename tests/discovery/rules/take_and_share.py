"""Take from a pile, then move any of the rest of it to the other piles that are not empty (POJ 1740)."""


def valid(*piles):
    return all(piles)


def shares(stones, others):
    if not others:
        yield ()
        return
    for gift in range(stones + 1):
        for rest in shares(stones - gift, others[1:]):
            yield (others[0] + gift,) + rest


def moves(*piles):
    for i, pile in enumerate(piles):
        others = piles[:i] + piles[i + 1 :]
        for kept in range(pile):
            for after in shares(pile - 1 - kept, others):
                yield tuple(sorted(size for size in after + (kept,) if size))
