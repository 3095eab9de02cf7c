def moves(n):
    yield int(n**0.5)
