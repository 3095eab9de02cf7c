"""Sail one of the boats along a one-way route, until none can go on."""

from grundy import *

ROUTES = ((), (2, 3), (3, 4), (4,), ())


def moves(island):
    return ROUTES[island]


def main():
    n = read(2, 10**4, end=" ")
    m = read(1, min(10**5, n * (n - 1) // 2), end=" ")
    k = read(1, 100)
    routes = [[] for _ in range(n + 1)]
    for u, v in read_edges(n, m, acyclic=True):
        routes[u].append(v)
    constants(ROUTES=routes)
    print("Ann" if wins(split(*read_list(k, 1, n))) else "Ben")
