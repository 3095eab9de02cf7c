def moves(n):
    yield 1, n - 1
