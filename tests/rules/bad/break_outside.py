def moves(n):
    break
