"""A permutation that is read one number at a time, and intervals of it."""


def moves(n):
    return range(n)


def main():
    n = read(1, 10**4, end=" ")
    q = read(1, 10**4)
    order = [read(1, n, end=" " if i < n - 1 else "\n") for i in range(n)]
    assert len(set(order)) == n
    for _ in range(q):
        left, right = read_list(2, 1, n)
        assert left <= right
        print("A" if wins(split(order[left - 1] % 3, order[right - 1] % 3)) else "B")
