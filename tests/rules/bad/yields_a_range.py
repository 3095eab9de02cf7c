def moves(n):
    yield range(n)
