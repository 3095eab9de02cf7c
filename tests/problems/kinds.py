"""A tree, and two kinds of query, of which only one is answered."""


def moves(n):
    return range(n)


def main():
    n = read(2, 3000)
    edges = read_tree(n)
    stones = read_list(n, -10**18, 10**18)
    for _ in range(read(1, 3000)):
        if read(1, 2, end=" ") == 1:
            vertex = read(1, n, end=" ")
            stones[vertex - 1] = read(-10**18, 10**18)
        else:
            u, v = edges[read(1, n - 1) - 1]
            print("Yes" if wins(split(abs(stones[u - 1]), abs(stones[v - 1]))) else "No")
