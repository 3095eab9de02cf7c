"""The statement promises that the first player wins."""


def moves(a, b):
    return [(k, b) for k in range(a)] + [(a, k) for k in range(b)]


def main():
    a = read(1, 10**9, end=" ")
    b = read(1, 10**9)
    assert wins(a, b)
    print(*winning_moves(a, b)[0])
