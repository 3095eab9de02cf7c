"""Take any amount in the set S."""

S = (1, 3, 4)


def moves(n):
    return [n - k for k in S if k <= n]
