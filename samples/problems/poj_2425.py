"""POJ 2425 and HDU 1524, A Chess Game: tokens on a graph with no cycle, given as adjacency lists."""

from grundy import *

SUCCESSORS = ((), (0,), (0, 1))


def moves(vertex: int) -> list[int]:
    return list(SUCCESSORS[vertex])


def has_no_cycle(successors: list[list[int]]) -> bool:
    incoming = [0] * len(successors)
    for row in successors:
        for vertex in row:
            incoming[vertex] += 1
    order = [vertex for vertex in range(len(successors)) if incoming[vertex] == 0]
    done = 0
    while done < len(order):
        for vertex in successors[order[done]]:
            incoming[vertex] -= 1
            if incoming[vertex] == 0:
                order.append(vertex)
        done += 1
    return done == len(successors)


def main() -> None:
    while more():
        n = read(1, 1000)
        successors = [read_list(read(0, n - 1, end=" "), 0, n - 1, distinct=True) for _ in range(n)]
        assert has_no_cycle(successors)
        constants(SUCCESSORS=successors)
        while more(until="0"):
            tokens = read_list(read(1, 10, end=" "), 0, n - 1)
            print("WIN" if wins(split(*tokens)) else "LOSE")
