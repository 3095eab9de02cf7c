"""Move one square right, one down, or K along the diagonal (Codeforces 36D)."""

K = 2


def moves(n, m):
    return [(n - a, m - b) for a, b in ((0, 1), (1, 0), (K, K)) if n >= a and m >= b]
