"""A graph in which every vertex has two neighbours."""


def moves(n):
    return [n - k for k in (1, 2) if k <= n]


def main():
    n = read(3, 10**4)
    degrees = [0] * n
    for u, v in read_edges(n, n, first=0):
        degrees[u] += 1
        degrees[v] += 1
    assert all(degree == 2 for degree in degrees)
    print("Alice" if wins(n) else "Bob")
