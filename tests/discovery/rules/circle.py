"""Step K to the right or up, staying within d of the origin (Codeforces 1451D)."""

K = 2


def start(d):
    return d, 0, 0


def moves(d, x, y):
    for p, q in ((x + K, y), (x, y + K)):
        if p * p + q * q <= d * d:
            yield d, p, q
