"""Divide by an odd divisor above 1, or subtract 1 (Codeforces 1370C)."""


def valid(n):
    return n >= 1


def moves(n):
    if n > 1:
        yield n - 1
    for d in divisors(n):
        if d > 1 and d % 2 == 1:
            yield n // d
