"""Take stones from exactly half of the piles (Codeforces 1147C)."""

from itertools import combinations, product


def valid(*piles):
    return len(piles) % 2 == 0 and min(piles) >= 1


def moves(*piles):
    for chosen in combinations(range(len(piles)), len(piles) // 2):
        for after in product(*[range(pile) if i in chosen else [pile] for i, pile in enumerate(piles)]):
            yield tuple(sorted(after))
