def third(items):
    return items[2]

def moves(n):
    yield third((n, 0))
