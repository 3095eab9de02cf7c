def moves(n):
    yield 10 // (n - 5)
