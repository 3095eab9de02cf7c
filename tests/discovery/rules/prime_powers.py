"""Take 1 or a power of a prime (Luogu P4018)."""

from grundy import factors


def moves(n):
    return [n - k for k in range(1, n + 1) if len(set(factors(k))) <= 1]
