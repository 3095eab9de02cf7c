"""Eat a cookie; whoever makes the XOR of the rest 0 wins (AtCoder ARC131 C)."""


def xor(numbers):
    total = 0
    for number in numbers:
        total ^= number
    return total


def valid(*a):
    return a[0] >= 1 and all(x < y for x, y in zip(a, a[1:])) and xor(a) != 0


def moves(*a):
    if xor(a) != 0:
        for i in range(len(a)):
            yield a[:i] + a[i + 1 :]
