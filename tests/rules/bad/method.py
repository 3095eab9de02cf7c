def moves(n):
    found = []
    found.apend(n - 1)
    return found
