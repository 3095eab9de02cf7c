"""Lower the first number by 1 and swap it with another (Codeforces 1747C)."""


def valid(*a):
    return len(a) >= 2 and min(a) >= 1


def moves(*a):
    if a[0] > 0:
        for i in range(1, len(a)):
            yield (a[i],) + tuple(sorted(a[1:i] + a[i + 1 :] + (a[0] - 1,)))
