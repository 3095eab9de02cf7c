def moves(n):
    yield n**99
