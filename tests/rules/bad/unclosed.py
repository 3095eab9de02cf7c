def moves(n):
    yield max(n - 1, 0
