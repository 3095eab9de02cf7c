def moves(n):
    if n:
    yield n - 1
