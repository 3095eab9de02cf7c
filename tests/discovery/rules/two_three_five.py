"""Take 2, 3 or 5 stones (HackerRank, Game of Stones)."""


def moves(n):
    return [n - k for k in (2, 3, 5) if k <= n]
