def moves(n):
    print(n)
    return []
