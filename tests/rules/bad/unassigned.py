def moves(n):
    if n > 9:
        k = 1
    yield n - k
