"""AcWing 1319: slide one of several tokens along an edge of a graph with no cycle."""

from grundy import *

SUCCESSORS = ((), (0,), (0, 1))


def moves(vertex: int) -> list[int]:
    return list(SUCCESSORS[vertex])


def main() -> None:
    n = read(1, 2000, end=" ")
    m = read(0, min(6000, n * (n - 1) // 2), end=" ")
    tokens = read(1, n)
    successors = [[] for _ in range(n + 1)]
    for u, v in read_edges(n, m, acyclic=True):
        successors[u].append(v)
    constants(SUCCESSORS=successors)
    print("win" if wins(split(*read_list(tokens, 1, n))) else "lose")
