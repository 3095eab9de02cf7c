class Pile:
    pass

def moves(n):
    return Pile(n).moves()
