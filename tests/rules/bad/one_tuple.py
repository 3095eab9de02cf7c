def moves(state):
    a, b = state
    yield a - 1, b
