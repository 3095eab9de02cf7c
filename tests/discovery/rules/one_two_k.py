"""Move 1, 2 or K cells to the left (Codeforces 1194D)."""

K = 3


def moves(n):
    return [n - k for k in (1, 2, K) if k <= n]
