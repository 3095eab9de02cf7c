"""Divide the number by one of its prime factors, or subtract 1 from a prime."""

from grundy import factors, is_prime


def valid(n):
    return n >= 1


def moves(n):
    yield from {n // p for p in factors(n)}
    if is_prime(n):
        yield n - 1
