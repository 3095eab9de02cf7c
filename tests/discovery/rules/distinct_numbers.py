"""Lower the largest number to one that is not in the set (AtCoder ARC137 C)."""


def valid(*a):
    return len(a) >= 2 and all(x < y for x, y in zip(a, a[1:]))


def moves(*a):
    for x in range(a[-1]):
        if x not in a:
            yield tuple(sorted(a[:-1] + (x,)))
