def moves(n):
    yield n - K
