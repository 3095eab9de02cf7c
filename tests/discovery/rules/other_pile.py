"""Take one stone, but not from the pile that the opponent just chose (Codeforces 1396B)."""


def valid(*piles):
    return min(piles) >= 1


def start(*piles):
    return (0,) + tuple(sorted(piles))


def moves(*state):
    held, free = state[0], state[1:]
    for i, pile in enumerate(free):
        if pile > 0:
            yield (pile - 1,) + tuple(sorted(free[:i] + free[i + 1 :] + (held,)))
