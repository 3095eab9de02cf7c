"""Divide by a prime or by its square (yukicoder 103)."""

from grundy import factors


def valid(n):
    return n >= 1


def moves(n):
    return [n // d for p in set(factors(n)) for d in (p, p * p) if n % d == 0]
