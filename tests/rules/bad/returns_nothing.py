def moves(n):
    if n > 9:
        return [0]
