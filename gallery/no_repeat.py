"""Take 1 to K stones, but not as many as the opponent just took."""

K = 4


def start(n):
    return n, 0


def moves(n, last):
    for k in range(1, min(n, K) + 1):
        if k != last:
            yield n - k, k
