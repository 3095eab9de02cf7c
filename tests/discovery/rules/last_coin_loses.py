"""Take P to Q coins, or all if fewer than P are left; whoever takes the last loses (HDU 2897)."""

P = 2
Q = 5


def valid(n):
    return n >= 1


def moves(n):
    return [n - k for k in range(P, Q + 1) if k < n]
