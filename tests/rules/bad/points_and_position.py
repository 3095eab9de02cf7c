def moves(n):
    if n:
        yield n % 3, n - 1
