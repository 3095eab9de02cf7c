"""A bound on a product, and on its sum over the cases."""


def moves(rows, columns):
    return [(rows, k) for k in range(1, columns)] + [(k, columns) for k in range(1, rows)]


def main():
    cells = 0
    for _ in range(read(1, 1000)):
        n, m = read_list(2, 1, 10**4)
        cells += n * m
        assert cells <= 10**4
        grid = [read_word(".#", m) for _ in range(n)]
        print("YES" if wins(len(grid), m) else "NO")
