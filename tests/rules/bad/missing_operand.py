def moves(n):
    yield n -
