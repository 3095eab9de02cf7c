def f(a, b):
    return a

def moves(n):
    yield f(n)
