# Two tokens stand on a directed graph that may have cycles, and a move slides one along an edge. Sliding onto the
# last vertex earns another move. Whoever cannot move loses.
from grundy import *

EDGES = ((1, 2), (2, 3))
LAST = 3


def moves(at):
    for u, v in EDGES:
        if u == at:
            yield again(v) if v == LAST else v


def main():
    n = read(3, 12, end=" ")
    constants(EDGES=read_edges(n, read(1, n)), LAST=n)
    for _ in range(read(1, 10)):
        result = outcome(split(read(1, n, end=" "), read(1, n)))
        print("draw" if result == DRAW else "win" if result == WIN else "loss")
