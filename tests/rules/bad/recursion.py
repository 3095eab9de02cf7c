def f(n):
    return f(n + 1)

def moves(n):
    yield f(n)
