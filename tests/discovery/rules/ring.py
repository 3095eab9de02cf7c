"""Remove L to R neighbouring vertices from a cycle (Codeforces 1823E)."""

L = 2
R = 5


def start(n):
    return n, 1


def moves(n, is_cycle):
    for k in range(L, min(n, R) + 1):
        if is_cycle:
            yield n - k, 0
        else:
            for left in range((n - k) // 2 + 1):
                yield split((left, 0), (n - k - left, 0))
