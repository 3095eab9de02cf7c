def valid(a, b):
    return True

def moves(n):
    return []
