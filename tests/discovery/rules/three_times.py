"""Open with less than the pile, then take at most three times the last take (HDU 2486 with k = 3)."""


def valid(n):
    return n >= 2


def start(n):
    return n, n - 1


def moves(n, limit):
    for k in range(1, min(n, limit) + 1):
        yield n - k, min(3 * k, n - k)
