"""No amount may be taken from a pile twice (Codeforces 768E)."""


def start(n):
    return n, 0


def moves(n, used):
    for k in range(1, n + 1):
        if not used >> k & 1:
            yield n - k, (used | 1 << k) & ((2 << n - k) - 1)
