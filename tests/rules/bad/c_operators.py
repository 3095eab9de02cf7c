def moves(n):
    if n > 0 && n < 9:
        yield n - 1
